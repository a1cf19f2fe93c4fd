import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { buildScenario, doneWith } from '@workflow-status/fixtures';
import { pathToFileURL } from 'node:url';
import { scratchFile } from '../../support/cli.js';
import { AWKWARD_TITLES, awkwardProject, laneOf, output } from '../../support/views.js';
import { launch } from './browser.js';
import { largeRoadmap } from './large-roadmap.js';

function pageOf(repo, flags = ['--offline']) {
  return pathToFileURL(scratchFile('graph.html', output(repo, ['graph', '--format', 'html', ...flags]))).href;
}

let browser, demo;
const surprises = [];

beforeAll(async () => {
  browser = await launch();
  const { repo, flags } = buildScenario('demo');
  demo = pageOf(repo, flags);
});
afterAll(() => browser?.close());

// In every test, the page asks for nothing, throws nothing and breaks no rule of its own policy.
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  expect(surprises.splice(0)).toEqual([]);
});

async function open(url, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, offline: true, ...options });
  page.on('request', (request) => request.url() !== url && surprises.push(request.url()));
  page.on('console', (message) => surprises.push(message.text()));
  page.on('pageerror', (error) => surprises.push(error.message));
  page.on('dialog', (dialog) => surprises.push(dialog.message()) && dialog.dismiss());
  await page.goto(url);
  return page;
}

const unit = (page, id) => page.locator('.unit').filter({ has: page.getByText(id, { exact: true }) });
const ids = (page, selector) => page.locator(`${selector}:visible .id`).allTextContents();
const panel = (page) => page.locator('#panel').innerText();
const focused = (page) => page.locator(':focus .id').textContent();
const boxes = (page) =>
  page.locator('.unit:visible').evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));

async function expectNoOverlap(page, count) {
  const all = await boxes(page);
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  expect(all).toHaveLength(count);
  expect(all.filter((a, at) => all.slice(0, at).some((b) => meet(a, b)))).toEqual([]);
}

async function expectAllInView(page) {
  const { x, y, width, height } = await page.locator('#viewport').boundingBox();
  const outside = ({ left, right, top, bottom }) => left < x || right > x + width || top < y || bottom > y + height;
  expect((await boxes(page)).filter(outside)).toEqual([]);
}

test('the state and the next command are on top, and each state has a word and a mark', async () => {
  const page = await open(demo);
  expect(await page.locator('h1, #next').allTextContents()).toEqual(['CONTINUE', '/execute-phase 07 P2']);
  expect(await unit(page, '07-csv-export').innerText()).toContain('↻ interrupted');
  const states = new Set(await page.locator('.standing').allTextContents());
  expect([states.size, new Set([...states].map((state) => state[0])).size]).toEqual([10, 10]);
  expect(await ids(page, '.unit:has(.flag)')).toEqual(['04-payment-links', '10-customer-portal', '11-activity-log']);
  expect(await page.locator('#view-open .arrow.critical').count()).toBe(2);
});

test('a click explains a unit and lights its chain, and the panel leads on to a root cause', async () => {
  const page = await open(demo);
  expect(await panel(page)).toMatch(/^The plan[^]*\/execute-phase 08/);
  await unit(page, '10-customer-portal').click();
  expect(await panel(page)).toMatch(
    /It waits for 04-payment-links, 05-tax-rules\.[^]*\/fold-findings[^]*ROADMAP\.md:14/,
  );
  expect((await ids(page, '.unit:not(.faded)')).map((id) => id.slice(0, 2)).sort()).toEqual(['04', '05', '10', '11']);
  await page.locator('#panel').getByRole('button', { name: '05-tax-rules' }).click();
  expect(await ids(page, '[aria-pressed=true]')).toEqual(['05-tax-rules']);
  expect(await page.locator('#panel a').first().getAttribute('href')).toMatch(/\/pull\/22$/);
  await page.getByRole('button', { name: 'Back to the plan' }).click();
  expect([await ids(page, '.faded'), await panel(page)]).toEqual([[], expect.stringMatching(/^The plan/)]);
});

test('merged units are folded away until asked for', async () => {
  const page = await open(demo);
  await expectNoOverlap(page, 10);
  await page.getByLabel('Show 3 merged').check();
  await expectNoOverlap(page, 13);
  await expectAllInView(page);
  await unit(page, '02-invoices').click();
  expect(await panel(page)).toContain('It is merged.');
  await page.getByLabel('Show 3 merged').uncheck();
  expect([await ids(page, '.merged'), await panel(page)]).toEqual([[], expect.stringMatching(/^The plan/)]);
});

test('the keyboard does all that the mouse does', async () => {
  const page = await open(demo);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const [first, second] = await ids(page, '.unit');
  await page.getByRole('button', { name: 'Zoom in' }).focus();
  await press('Tab');
  expect(await focused(page)).toBe(first);
  await press('ArrowDown');
  expect(await focused(page)).toBe(second);
  await press('/', 'v', 'a', 't', ' ', 'r');
  expect(await ids(page, '.unit:not(.faded)')).toEqual(['05-tax-rules']);
  await press('Enter', 'ArrowRight', 'ArrowRight', 'Enter');
  expect(await panel(page)).toMatch(/^11-activity-log/);
  await press('Escape');
  expect([await focused(page), await panel(page)]).toEqual(['11-activity-log', expect.stringMatching(/^The plan/)]);
  const [before] = await boxes(page);
  await press('+');
  expect((await boxes(page))[0].width).toBeCloseTo(before.width * 1.3, 1);
  await press('0');
  expect((await boxes(page))[0]).toEqual(before);
});

test('the next command can be copied', async () => {
  const page = await open(demo, { permissions: ['clipboard-read', 'clipboard-write'] });
  await page.getByRole('button', { name: 'Copy' }).click();
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('/execute-phase 07 P2');
});

/** Relative luminance, as WCAG defines it, of `rgb(…)` or `color(srgb …)`. */
function luminance(color) {
  const channels = color.match(/[\d.]+/g).map((value) => Number(value) / (color.startsWith('rgb') ? 255 : 1));
  const [red, green, blue] = channels.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

test.each(['light', 'dark'])('in the %s scheme, text has a contrast of 4.5 or more', async (colorScheme) => {
  const page = await open(demo, { colorScheme });
  const pairs = await page.locator('h1, .unit span, .badge, .muted, .ref, small').evaluateAll((all) =>
    all.map((element) => {
      let behind = element;
      while (getComputedStyle(behind).backgroundColor === 'rgba(0, 0, 0, 0)') behind = behind.parentElement;
      return [getComputedStyle(element).color, getComputedStyle(behind).backgroundColor];
    }),
  );
  const contrast = (pair) => (Math.max(...pair.map(luminance)) + 0.05) / (Math.min(...pair.map(luminance)) + 0.05);
  expect(pairs.filter((pair) => !(contrast(pair) >= 4.5))).toEqual([]);
  expect(luminance(pairs[0][1]) > 0.5).toBe(colorScheme === 'light');
});

test('on a phone nothing but the graph scrolls sideways', async () => {
  const page = await open(demo, { viewport: { width: 390, height: 800 } });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await expectAllInView(page);
});

test('text from a document stays text, in the graph and in every panel', async () => {
  const page = await open(pageOf(awkwardProject()));
  expect((await page.locator('.title').allTextContents()).slice(0, -1)).toEqual(AWKWARD_TITLES);
  for (const [at, title] of [...AWKWARD_TITLES, '9-"><b>'].entries()) {
    await page.locator('.unit').nth(at).click();
    expect(await panel(page)).toContain(title);
  }
  expect(await page.locator('img, i, script').count()).toBe(1);
});

test('only a web address from the forge becomes a link', async () => {
  const forge = scratchFile('forge.json', { pulls: [{ number: 5, state: 'open', url: 'javascript:alert(1)' }] });
  const page = await open(pageOf(laneOf(['1-a', doneWith(5)]), ['--forge-file', forge]));
  await unit(page, '1-a').click();
  expect(await panel(page)).toContain('PR #5');
  expect(await page.locator('a:not([href^="https://"])').count()).toBe(0);
});

test('the policy stops a script that is not its own', async () => {
  const page = await open(demo);
  await expect(page.addScriptTag({ content: 'document.title = "ran"' })).rejects.toThrow();
  expect(await page.title()).toBe('CONTINUE · workflow-status');
  surprises.length = 0;
});

test('200 units fit on one screen, and each arrow joins its two units', async () => {
  const page = await open(pageOf(largeRoadmap(200)));
  await expectNoOverlap(page, 160);
  await expectAllInView(page);
  await page.getByLabel('Show 40 merged').check();
  await expectNoOverlap(page, 200);
  const joins = await page.locator('#view-all .arrow').evaluateAll((all) =>
    all.map((arrow) => {
      const [from, to] = [arrow.dataset.from, arrow.dataset.to].map((id) => document.getElementById(id));
      const touches = ({ x, y }, card, side) => Math.hypot(x - side, y - card.offsetTop - card.offsetHeight / 2) < 2;
      return (
        touches(arrow.getPointAtLength(0), from, from.offsetLeft + from.offsetWidth) &&
        touches(arrow.getPointAtLength(arrow.getTotalLength()), to, to.offsetLeft)
      );
    }),
  );
  expect(joins.length).toBeGreaterThan(200);
  expect(joins).not.toContain(false);
});

test('200 units with no dependencies are set in a block', async () => {
  const page = await open(pageOf(laneOf(...Array.from({ length: 200 }, (_, at) => [`${at + 1}-a`, 'defined']))));
  await expectNoOverlap(page, 200);
  await expectAllInView(page);
});

test('a cycle is drawn with an arrow that points back', async () => {
  const page = await open(pageOf(buildScenario('faulty-roadmap').repo));
  await expectNoOverlap(page, 8);
  expect(await page.locator('.arrow.back').count()).toBe(1);
});

test('a finished roadmap says so, and can still be unfolded', async () => {
  const page = await open(pageOf(laneOf(['1-a', 'done'])));
  expect(await page.locator('body').innerText()).toMatch(/Nothing to run[^]*There is no unmerged unit/);
  await page.getByLabel('Show 1 merged').check();
  expect(await ids(page, '.unit')).toEqual(['1-a']);
});
