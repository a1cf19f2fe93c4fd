// What a maintainer comes to the page to do, on each kind of screen.
import { describe, expect, test } from '@jest/globals';
import { Repo, table } from '@workflow-status/fixtures';
import { laneOf } from '../../support/views.js';
import {
  demo,
  ids,
  isInView,
  LANDSCAPE,
  large,
  leastTextSize,
  once,
  open,
  overview,
  pageOf,
  panel,
  PHONE,
  picked,
  press,
  unit,
} from './browser.js';
import { backlog, morning } from './plans.js';

/** The least size of any text, in pixels on the screen. */
const LEAST = 11;

const tasks = once(() => pageOf(backlog({ merged: 300, open: 41 })));
const merges = once(() => {
  const { repo, flags } = morning();
  return pageOf(repo, flags);
});
const button = (within, name) => within.getByRole('button', { name, exact: true });

describe('reading the picture', () => {
  test.each([
    ['the demo', demo],
    ['a plan with long commands', tasks],
  ])('at 844×390, %s has most of the height, and shows the next unit', async (_, url) => {
    const page = await open(url(), LANDSCAPE);
    expect((await page.locator('#viewport').boundingBox()).height).toBeGreaterThan(280);
    expect(await isInView(page.locator('.unit.next'))).toBe(true);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(844);
    expect(await leastTextSize(page)).toBeGreaterThanOrEqual(LEAST);
  });

  test('text keeps its least size at every zoom', async () => {
    const page = await open(demo());
    for (let step = 0; step < 9; step++, await press(page, '-'))
      expect(await leastTextSize(page)).toBeGreaterThanOrEqual(LEAST);
  });

  test('a large plan opens with names that can be read', async () => {
    const page = await open(large());
    expect(await isInView(page.locator('.unit.next .title'))).toBe(true);
    expect(await leastTextSize(page)).toBeGreaterThanOrEqual(LEAST);
  });

  test('showing merged units leads to the latest, with their titles', async () => {
    const page = await open(tasks());
    await page.getByLabel('Show 250 of 300 merged').check();
    expect(await isInView(unit(page, 'TASK-300').getByText('Job number 300'))).toBe(true);
    expect(await unit(page, 'TASK-1').isVisible()).toBe(false);
    expect(await leastTextSize(page)).toBeGreaterThanOrEqual(LEAST);
  });
});

test('each number in the header is a count', async () => {
  const page = await open(demo());
  expect(await page.locator('header p').textContent()).toBe(
    '8 can run now, 2 need a person, 1 busy, 1 blocked, 3 merged, 1 shelved.',
  );
});

test('where an id is only a key, cards and lists show the title', async () => {
  const page = await open(tasks());
  expect(await page.locator('.ready li').first().innerText()).toMatch(/^TASK-301 Job number 301/);
  for (const keys of [[], ['0']]) {
    await press(page, ...keys);
    expect(await isInView(unit(page, 'TASK-301').getByText('Job number 301'))).toBe(true);
  }
});

test.each([
  ['a desktop', {}, (page) => button(page.locator('#results'), 'TASK-7')],
  ['a phone', PHONE, (page) => unit(page, 'TASK-7')],
])('on %s, a search finds and explains a merged unit that is not drawn', async (_, screen, match) => {
  const page = await open(tasks(), screen);
  await page.getByRole('searchbox').fill('number 7');
  await match(page).click();
  expect(await page.locator('#about').innerText()).toMatch(/^TASK-7[^]*Job number 7[^]*It is merged/);
  expect(await leastTextSize(page)).toBeGreaterThanOrEqual(LEAST);
});

describe('in the morning', () => {
  test.each([
    ['a desktop', {}],
    ['a phone', PHONE],
  ])('on %s, the merges come first, each with its link, what it unblocks and its conflicts', async (_, screen) => {
    const page = await open(merges(), screen);
    const items = page.locator('.merges li');
    expect(await items.locator('> .ref').allTextContents()).toEqual(['2-core', '1-logo']);
    expect(await items.first().innerText()).toMatch(
      /Unblocks 2: 3-api and 1 more\s+Conflicts with 1-logo\s+on feat\/2-core\s+since 2026-03-01/,
    );
    const link = items.first().getByRole('link', { name: 'View the pull request' });
    expect([await link.getAttribute('href'), await isInView(link)]).toEqual(['https://forge.example/pull/2', true]);
    await button(items.first(), '1-logo').click();
    expect(await picked(page)).toEqual(['1-logo']);
    expect(await leastTextSize(page)).toBeGreaterThanOrEqual(LEAST);
  });

  test('waiting, checking and dormant work is listed with its date and its age', async () => {
    const page = await open(merges());
    await page.clock.setFixedTime('2026-03-04T12:00:00Z');
    await page.reload();
    expect(await page.locator('.merges li').first().innerText()).toContain('since 2026-03-01 (3 days)');
    expect(await page.locator('.checking li').innerText()).toMatch(/^6-search[^]*since 2026-03-01 \(3 days\)/);
    expect(await page.locator('.dormant li').innerText()).toMatch(
      /^5-themes[^]*on feat\/5-themes\s+since 2025-12-04 \(90 days\)/,
    );
  });
});

test('offline, nothing is said about what the forge shows', async () => {
  const repo = laneOf(['1-a', 'planned']);
  const roadmap = 'docs/features/ROADMAP.md';
  repo.branch('feat/1-a').commit({ [roadmap]: repo.read(roadmap).replace('planned', 'done'), 'a.ts': '' });
  const text = await panel(await open(`${pageOf(repo)}#unit=1-a`));
  expect(text).toContain('the default branch does not show it merged');
  expect(text).not.toContain('neither the forge');
});

describe('on a phone', () => {
  const scrolled = (page) => page.evaluate(() => Math.round(scrollY));

  test('the first command of a unit needs no scrolling, and ✕ never stands on it', async () => {
    const page = await open(`${demo()}#unit=11-activity-log`, PHONE);
    expect(await isInView(page.locator('#about .copy').first())).toBe(true);
    const besideClose = await page.locator('#about').evaluate((about) => {
      const seen = new Set();
      for (let top = 0; top < about.scrollHeight; top += 10) {
        about.scrollTo(0, top);
        const { x, y, height } = about.querySelector('#close').getBoundingClientRect();
        seen.add(document.elementsFromPoint(x + 4, y + height / 2)[1].className);
      }
      return [...seen];
    });
    expect(besideClose).toEqual(['bar']);
  });

  test.each([
    ['Back', (page) => page.goBack()],
    ['✕', (page) => button(page, 'Back to the overview').tap()],
  ])('%s returns to the place in the overview', async (_, leave) => {
    const page = await open(demo(), PHONE);
    const name = button(overview(page).locator('.ready'), '09-currencies');
    await name.scrollIntoViewIfNeeded();
    const before = await scrolled(page);
    await name.tap();
    expect(await isInView(page.locator('.verdict'))).toBe(true);
    await leave(page);
    await page.locator('#about').waitFor({ state: 'hidden' });
    expect([before > 0, await scrolled(page), await isInView(name)]).toEqual([true, before, true]);
  });

  test('Back returns to the place in an explanation, and then to the search', async () => {
    const page = await open(demo(), PHONE);
    await page.getByRole('searchbox').fill('activity');
    await unit(page, '11-activity-log').tap();
    const cause = button(page.locator('.causes'), '05-tax-rules');
    await cause.tap();
    await page.goBack();
    expect(await isInView(cause)).toBe(true);
    await page.goBack();
    expect([await ids(page, '.unit'), await isInView(unit(page, '11-activity-log'))]).toEqual([
      ['11-activity-log'],
      true,
    ]);
  });
});

test.each([
  ['a desktop', {}],
  ['a phone', PHONE],
])('on %s, the focus stays in view when a long list unfolds and folds', async (_, screen) => {
  const page = await open(tasks(), screen);
  await button(page, 'Show 31 more').press('Enter');
  expect(await page.locator(':focus > .ref').textContent()).toBe('TASK-311');
  expect(await isInView(page.locator(':focus > .ref'))).toBe(true);
  await button(page, 'Show fewer').press('Enter');
  expect(await isInView(page.locator('.more:focus'))).toBe(true);
});

test('with several plans, a unit is found, named and linked to by its full id', async () => {
  const plan = (...rows) => table(['ID', 'Task', 'Status', 'Depends on'], rows);
  const repo = Repo.create({
    'api/ROADMAP.md': plan(['1', 'Tokens', 'todo', '—']),
    'web/ROADMAP.md': plan(['1', 'Sign in', 'todo', 'api:1']),
  });
  const page = await open(pageOf(repo));
  await page.getByRole('searchbox').fill('web:1');
  await press(page, 'Enter');
  await page.reload();
  expect(await picked(page)).toEqual(['web:1-sign-in']);
  await button(page.locator('.needs'), 'api:1-tokens').click();
  expect(await picked(page)).toEqual(['api:1-tokens']);
});
