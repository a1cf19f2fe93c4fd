import { describe, expect, test } from '@jest/globals';
import { laneOf } from '../../support/views.js';
import { boxes, demo, ids, isInView, large, open, overview, pageOf, panel, picked, press, unit } from './browser.js';

const find = (page) => page.getByRole('searchbox', { name: 'Find a unit' });
const numbered = (page, number) => page.locator(`.unit[data-key="${number}"]`);
const focused = (page) => page.locator(':focus .id').textContent();
const zoomIn = (page, times) => press(page, ...'+'.repeat(times));

describe('search', () => {
  test('a click on a match does what Enter does', async () => {
    const outcomes = [];
    for (const choose of [(page) => numbered(page, 150).click(), (page) => press(page, 'Enter')]) {
      const page = await open(large());
      await find(page).fill('150');
      await choose(page);
      outcomes.push([await page.locator('.arrow.lit').count(), await ids(page, '.unit.lit'), await panel(page)]);
    }
    expect(outcomes[0]).toEqual(outcomes[1]);
    expect(outcomes[0][0]).toBeGreaterThan(5);
  });

  test('an exact id wins, and comes into view as it is typed', async () => {
    const page = await open(large());
    await press(page, '0');
    await numbered(page, 197).click();
    await zoomIn(page, 6);
    expect(await isInView(numbered(page, 64))).toBe(false);
    await find(page).fill('64');
    expect(await isInView(numbered(page, 64))).toBe(true);
    expect(await page.getByRole('status').textContent()).toMatch(/^2 found. Enter opens 64-/);
    await press(page, 'Enter');
    expect(await picked(page)).toEqual([expect.stringMatching(/^64-/)]);
  });

  test.each([
    ['#43', 'fix-43'],
    ['#22', '05-tax-rules'],
    ['7', '07-csv-export'],
    ['VAT r', '05-tax-rules'],
    ['02', '02-invoices'],
  ])('%s finds %s', async (query, id) => {
    const page = await open(demo());
    await find(page).fill(query);
    await press(page, 'Enter');
    expect([await picked(page), await isInView(unit(page, id))]).toEqual([[id], true]);
  });
});

test('the picked unit stays where it is through a zoom, and when merged units are shown', async () => {
  const page = await open(large());
  await press(page, '0');
  const card = numbered(page, 190);
  const centre = async () => {
    const { x, y, width, height } = await card.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  await card.click();
  const [x, y] = await centre();
  const merged = page.getByLabel('Show 40 merged');
  for (const change of [() => zoomIn(page, 5), () => merged.check(), () => press(page, '-'), () => merged.uncheck()]) {
    await change();
    const [newX, newY] = await centre();
    expect(Math.hypot(newX - x, newY - y)).toBeLessThan(10);
    expect(await isInView(card)).toBe(true);
  }
});

test('a drag from a card pans and picks nothing, while a shaky click still picks', async () => {
  const page = await open(demo());
  const card = unit(page, '06-reminders');
  async function drag(dx, dy) {
    const { x, y } = await card.boundingBox();
    await page.mouse.move(x + 20, y + 20);
    await page.mouse.down();
    await page.mouse.move(x + 20 + dx, y + 20 + dy, { steps: 4 });
    await page.mouse.up();
    const after = await card.boundingBox();
    return [Math.round(after.x - x), Math.round(after.y - y), await picked(page)];
  }
  expect(await drag(200, 90)).toEqual([200, 90, []]);
  expect(await drag(2, 1)).toEqual([0, 0, ['06-reminders']]);
});

describe('the keyboard', () => {
  test('moves, picks and zooms', async () => {
    const page = await open(demo());
    await page.getByRole('button', { name: 'Zoom in' }).focus();
    await press(page, 'Tab');
    expect(await focused(page)).toBe('07-csv-export');
    await press(page, 'ArrowDown');
    expect(await focused(page)).toBe('08-recurring');
    await press(page, '/', ...'vat r');
    expect(await ids(page, '.unit:not(.faded)')).toEqual(['05-tax-rules']);
    await press(page, 'Enter', 'ArrowRight', 'ArrowRight', 'Enter');
    expect(await panel(page)).toMatch(/^11-activity-log/);
    await press(page, 'Escape');
    expect([await focused(page), await overview(page).isVisible()]).toEqual(['11-activity-log', true]);
    const [before] = await boxes(page);
    await press(page, '+');
    expect((await boxes(page))[0].width).toBeCloseTo(before.width * 1.3, 1);
    await press(page, '0');
    expect((await boxes(page))[0]).toEqual(before);
  });

  test.each([
    ['p', 'p'],
    ['Tab', 'Shift+Tab'],
  ])('reaches the panel from any card with %s, and the page says so', async (there, back) => {
    const page = await open(large());
    await numbered(page, 41).click();
    await press(page, there);
    expect(await page.locator('#panel :focus').getAttribute('aria-label')).toBe('The picked unit');
    await press(page, back);
    expect(await focused(page)).toMatch(/^41-/);
    expect(await page.getByRole('list', { name: 'Keys' }).innerText()).toMatch(/\/ find[^]*P panel/);
  });
});

describe('the address', () => {
  test('holds the pick, so Back and Forward undo and redo it', async () => {
    const page = await open(demo());
    await unit(page, '10-customer-portal').click();
    await unit(page, '05-tax-rules').click();
    expect(page.url()).toBe(`${demo()}#unit=05-tax-rules`);
    await page.goBack();
    expect(await picked(page)).toEqual(['10-customer-portal']);
    await page.goBack();
    expect([page.url(), await picked(page), await overview(page).isVisible()]).toEqual([demo(), [], true]);
    await page.goForward();
    expect(await picked(page)).toEqual(['10-customer-portal']);
  });

  test.each([
    ['#unit=02-invoices', ['02-invoices']],
    ['#unit=%E0%"]', []],
  ])('%s opens with %j picked', async (hash, expected) => {
    expect(await picked(await open(demo() + hash))).toEqual(expected);
  });

  test('tells apart two units that share an id', async () => {
    const page = await open(pageOf(laneOf(['1-a', 'defined'], ['1-a', 'planned'])));
    await page.locator('#u1').click();
    await page.reload();
    expect(await page.locator('[aria-pressed=true]').getAttribute('id')).toBe('u1');
  });
});
