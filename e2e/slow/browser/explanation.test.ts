import { expect, test } from '@jest/globals';
import { buildScenario, ROADMAP, table } from '@workflow-status/fixtures';
import { chainOf, lane, laneOf, output } from '../../support/views.js';
import { demo, demoScenario, ids, open, overview, pageOf, panel, picked, unit } from './browser.js';

const listed = (page, list) => page.locator(`#about .${list} li:visible > .ref`).allTextContents();

test('a click explains a unit and lights its chain, and the panel leads on to a root cause', async () => {
  const page = await open(demo());
  await unit(page, '10-customer-portal').click();
  expect(await panel(page)).toMatch(
    /It waits for 04-payment-links, 05-tax-rules\.[^]*\/fold-findings[^]*ROADMAP\.md:14/,
  );
  expect((await ids(page, '.unit:not(.faded)')).map((id) => id.slice(0, 2))).toEqual(['04', '05', '10', '11']);
  await page.locator('.causes').getByRole('button', { name: '05-tax-rules' }).click();
  expect(await picked(page)).toEqual(['05-tax-rules']);
  await page.getByRole('button', { name: 'Back to the overview' }).click();
  expect([await ids(page, '.faded'), await overview(page).isVisible()]).toEqual([[], true]);
});

test('a root cause has its files, lines and pull request', async () => {
  const page = await open(`${demo()}#unit=11-activity-log`);
  const [findings, merge] = await page.locator('.causes li').allInnerTexts();
  expect(findings).toMatch(/04-payment-links\/review-findings\.md:3\nread on feat\/04-payment-links/);
  expect(merge).toMatch(/ROADMAP\.md:9\n[^]*PR #22/);
  expect(await page.locator('.causes a').last().getAttribute('href')).toMatch(/\/pull\/22$/);
});

test.each([
  ['the demo', demoScenario],
  ['a faulty roadmap', () => buildScenario('faulty-roadmap')],
])('in %s, each unit has the root causes and the steps that explain gives', async (_, scenario) => {
  const { repo, flags } = scenario();
  const page = await open(pageOf(repo, flags));
  const all = await ids(page, '.unit');
  const numberOf = (id) => Number.parseInt(id) || id;
  for (const id of all.filter((id) => all.filter((other) => numberOf(other) === numberOf(id)).length === 1)) {
    const { chain, steps } = JSON.parse(output(repo, ['explain', id, '--json', ...flags]));
    const causes = chain.slice(1).filter(({ root_cause }) => root_cause);
    await unit(page, id).click();
    expect((await listed(page, 'causes')).sort()).toEqual(causes.map((cause) => cause.id).sort());
    expect(await page.locator('#about .steps li').allTextContents()).toEqual(
      steps.map(({ detail }) => expect.stringContaining(detail)),
    );
    expect(await page.locator('#about .steps code').allTextContents()).toEqual(
      steps.flatMap(({ command }) => command ?? []),
    );
  }
});

test('long lists unfold, and direct dependencies are never folded', async () => {
  const rows = Array.from({ length: 46 }, (_, at) => [`${at + 1}-a`, 'defined', at < 10 ? '—' : `${at - 9}`]);
  const page = await open(`${pageOf(laneOf(...rows, ['47-last', 'defined', '37-46']))}#unit=47-last`);
  expect(await listed(page, 'needs')).toEqual(rows.slice(36).map(([id]) => id));
  expect(await listed(page, 'between')).toHaveLength(6);
  await page.locator('.between').getByRole('button', { name: 'Show 30 more' }).click();
  await page.locator('.causes').getByRole('button', { name: 'Show 4 more' }).click();
  expect([...(await listed(page, 'causes')), ...(await listed(page, 'between'))]).toEqual(rows.map(([id]) => id));
  await page.locator('.between').getByRole('button', { name: 'Show fewer' }).click();
  expect(await listed(page, 'between')).toHaveLength(6);
});

test('the end of a chain of 500 lists all of it', async () => {
  const page = await open(`${pageOf(chainOf(500))}#unit=500-step`);
  expect(await page.locator('#about h3').allTextContents()).toEqual(
    expect.arrayContaining(['Root causes 1', 'It also waits for 498']),
  );
});

test('a summary is shown without its Markdown', async () => {
  const row = ['1', 'a', 'defined', '—', '**Export** to `csv`, as [the spec](docs/spec.md) says'];
  const page = await open(pageOf(lane({ [ROADMAP]: table(['NN', 'Slug', 'Status', 'Depends on', 'Summary'], [row]) })));
  await unit(page, '1-a').click();
  expect(await page.getByText('Export to csv, as the spec says', { exact: true }).count()).toBe(2);
});
