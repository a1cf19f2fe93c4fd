import { describe, expect, test } from '@jest/globals';
import { project } from '@workflow-status/fixtures';
import axe from 'axe-core';
import { laneOf } from '../../support/views.js';
import { demo, ids, isInView, large, leastTextSize, open, pageOf, PHONE, unit } from './browser.js';

async function violations(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

describe.each([
  ['wide', 'light', {}],
  ['wide', 'dark', {}],
  ['narrow', 'light', PHONE],
  ['narrow', 'dark', PHONE],
])('axe finds nothing on a %s screen in the %s scheme', (_, colorScheme, screen) => {
  test('in the demo: at first, with merged units, during a search and after a pick', async () => {
    const page = await open(demo(), { colorScheme, ...screen });
    expect(await violations(page)).toEqual([]);
    await page.getByLabel('Show 3 merged').check();
    await page.getByRole('searchbox').fill('invoice');
    expect(await violations(page)).toEqual([]);
    await unit(page, '10-customer-portal').click();
    expect(await violations(page)).toEqual([]);
  });

  test.each([
    ['a question', () => laneOf(['1-a', 'defined']).write({ 'stray.txt': '' })],
    ['a blocked run', () => project({})],
  ])('with %s', async (_, repo) => {
    expect(await violations(await open(pageOf(repo()), { colorScheme, ...screen }))).toEqual([]);
  });
});

/** Relative luminance, as WCAG defines it, of `rgb(…)` or `color(srgb …)`. */
function luminance(color) {
  const channels = color.match(/[\d.]+/g).map((value) => Number(value) / (color.startsWith('rgb') ? 255 : 1));
  const [red, green, blue] = channels.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

// Axe gives no verdict on marks, or on text that it cannot tell the background of.
test.each(['light', 'dark'])(
  'in the %s scheme, cards have a contrast of 4.5 or more, faded or not',
  async (colorScheme) => {
    const page = await open(`${demo()}#unit=10-customer-portal`, { colorScheme });
    const pairs = await page.locator('h1, .unit span, .mark').evaluateAll((all) =>
      all.map((element) => {
        let behind = element;
        while (getComputedStyle(behind).backgroundColor === 'rgba(0, 0, 0, 0)') behind = behind.parentElement;
        return [getComputedStyle(element).color, getComputedStyle(behind).backgroundColor];
      }),
    );
    const contrast = (pair) => (Math.max(...pair.map(luminance)) + 0.05) / (Math.min(...pair.map(luminance)) + 0.05);
    expect(pairs.filter((pair) => !(contrast(pair) >= 4.5))).toEqual([]);
    expect(luminance(pairs[0][1]) > 0.5).toBe(colorScheme === 'light');
  },
);

describe('at 390 px', () => {
  test.each([
    ['the demo', demo, 11],
    ['200 units', large, 160],
  ])('%s is a list with names, in text of 12 px or more, that does not scroll sideways', async (_, url, count) => {
    const page = await open(url(), PHONE);
    expect(await page.locator('.id:visible').count()).toBe(count);
    expect(await page.locator('.title:visible').count()).toBe(count);
    expect(await leastTextSize(page)).toBeGreaterThanOrEqual(12);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });

  test.each(['04-payment-links', '12-mobile-app'])(
    'a tap on %s brings it and its explanation into view',
    async (id) => {
      const page = await open(demo(), PHONE);
      await unit(page, id).tap();
      expect([await isInView(unit(page, id)), await isInView(page.locator('.verdict'))]).toEqual([true, true]);
      await page.getByRole('button', { name: 'Back to the overview' }).tap();
      expect(await page.locator('.verdict').count()).toBe(0);
    },
  );

  test('a search shortens the list', async () => {
    const page = await open(demo(), PHONE);
    await page.getByRole('searchbox').fill('tax');
    expect([await ids(page, '.unit'), await isInView(unit(page, '05-tax-rules'))]).toEqual([['05-tax-rules'], true]);
  });
});
