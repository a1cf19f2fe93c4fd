import { expect, test } from '@jest/globals';
import { buildScenario } from '@workflow-status/fixtures';
import { laneOf } from '../../support/views.js';
import { boxes, demo, ids, large, open, overview, pageOf, panel, press, unit } from './browser.js';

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

test('each standing has a word and a mark, and the next unit and the critical path are flagged', async () => {
  const page = await open(demo());
  expect(await unit(page, '07-csv-export').innerText()).toContain('↻ interrupted');
  const standings = new Set(await page.locator('.standing').allTextContents());
  expect([standings.size, new Set([...standings].map((standing) => standing[0])).size]).toEqual([11, 11]);
  expect(await ids(page, '.unit:has(.flag:text-is("next"))')).toEqual(['07-csv-export']);
  expect(await ids(page, '.unit:has(.flag:text-is("critical"))')).toEqual([
    '04-payment-links',
    '10-customer-portal',
    '11-activity-log',
  ]);
  expect(await page.locator('#view-open .arrow.critical').count()).toBe(2);
});

test('merged units are folded away until asked for', async () => {
  const page = await open(demo());
  await expectNoOverlap(page, 11);
  await page.getByLabel('Show 3 merged').check();
  await expectNoOverlap(page, 14);
  await page.getByRole('button', { name: 'Fit' }).click();
  await expectAllInView(page);
  await unit(page, '02-invoices').click();
  expect(await panel(page)).toContain('It is merged.');
  await page.getByLabel('Show 3 merged').uncheck();
  expect([await ids(page, '.merged'), await overview(page).isVisible()]).toEqual([[], true]);
});

test('a long id stays inside its card at every zoom, and the panel has all of it', async () => {
  const slugs = ['a', 'notification-preferences', 'move-every-invoice-template-to-the-new-renderer', 'W'.repeat(70)];
  const page = await open(pageOf(laneOf(...slugs.map((slug, at) => [`${1000 + at}-${slug}`, 'defined']))));
  for (let step = 0; step < 6; step++, await press(page, '-')) {
    const inside = await page.locator('.unit :is(.id, .short):visible').evaluateAll((all) =>
      all.map((label) => {
        const [text, card] = [label, label.parentElement].map((one) => one.getBoundingClientRect());
        return text.left >= card.left && text.right <= card.right && text.top >= card.top && text.bottom <= card.bottom;
      }),
    );
    expect(inside).toEqual([true, true, true, true]);
  }
  await page.locator('.unit').last().click();
  expect(await panel(page)).toContain(`1003-${slugs[3]}`);
});

test('Fit puts 200 units on one screen, and each arrow joins its two units', async () => {
  const page = await open(large());
  await press(page, '0');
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
  await press(page, '0');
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
