import { expect, test } from '@jest/globals';
import { project, Repo, ROADMAP, roadmapOf, STATE_LEDGER, table } from '@workflow-status/fixtures';
import path from 'node:path';
import { laneOf, output } from '../../support/views.js';
import { demo, demoScenario, open, overview, pageOf, PHONE, unit } from './browser.js';

const subjects = (page, list) => page.locator(`.${list} li > :first-child`).allTextContents();
const headings = (page) => overview(page).getByRole('heading', { level: 3 }).allTextContents();

test('the header names the repository, its commit, the state and the next command', async () => {
  const repo = laneOf(['1-a', 'planned']);
  const page = await open(pageOf(repo));
  expect(await page.locator('h1, #commit, #state, #next code').allTextContents()).toEqual([
    path.basename(repo.dir),
    repo.git('rev-parse', 'HEAD').slice(0, 7),
    'OK',
    JSON.parse(output(repo, ['--json-only', '--offline'])).next.recommended,
  ]);
  expect(await page.title()).toBe(`${path.basename(repo.dir)} · OK`);
});

test('the panel shows what next does', async () => {
  const { repo, flags } = demoScenario();
  const next = JSON.parse(output(repo, ['next', '--json', '--count', 'all', ...flags]));
  const page = await open(demo());
  expect((await headings(page)).slice(0, 4)).toEqual([
    'Merge, in this order 1',
    'Waiting for a person 1',
    'Working 1',
    `Ready ${next.work.length}`,
  ]);
  expect(await subjects(page, 'waiting')).toEqual(next.waiting.map(({ unit }) => unit));
  expect(await subjects(page, 'working')).toEqual(['13-credit-notes']);
  expect(await subjects(page, 'ready')).toEqual(next.work.map(({ unit }) => unit));
  expect(await page.locator('.ready code').allTextContents()).toEqual(next.work.map(({ command }) => command));
  expect(await page.locator('.ready li:has(:text-is("urgent")) > :first-child').allInnerTexts()).toEqual([
    'fix-43',
    '#51',
  ]);
  expect(await page.locator('.ready li:has(.flag) > .ref').allTextContents()).toEqual(['07-csv-export']);
  expect(await unit(page, '13-credit-notes').innerText()).toContain('working');
});

test('each command can be copied', async () => {
  const page = await open(demo(), { permissions: ['clipboard-read', 'clipboard-write'] });
  const lines = await page.locator('.command:visible').all();
  expect(lines.length).toBeGreaterThan(6);
  for (const line of lines) {
    await line.getByRole('button', { name: 'Copy' }).click();
    await line.getByRole('button', { name: 'Copied' }).waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(await line.locator('code').textContent());
  }
});

test('where the clipboard is refused, the command is selected', async () => {
  const page = await open(demo());
  await page.evaluate(() => Object.defineProperty(navigator, 'clipboard', { value: undefined }));
  await page.locator('#next .copy').click();
  expect(await page.evaluate(() => [getSelection().toString(), document.querySelector('.copy').textContent])).toEqual([
    '/execute-phase 07 P2',
    'Selected',
  ]);
});

test('a question comes first, with its options', async () => {
  const repo = laneOf(['1-a', 'defined']).write({ 'stray.txt': '' });
  const { question, options } = JSON.parse(output(repo, ['--json-only', '--offline'])).needs_input;
  const page = await open(pageOf(repo));
  const first = overview(page).locator('section').first();
  expect(await first.locator('h3, p, li').allTextContents()).toEqual(['Question', question, ...options]);
  expect(await page.locator('#next').innerText()).toBe('A person has to answer first');
});

test('a blocked run gives the path and the remedy', async () => {
  const page = await open(
    pageOf(project({ [ROADMAP]: roadmapOf(['1-a', 'defined']), [STATE_LEDGER]: 'Status: draft\n' })),
  );
  const first = overview(page).locator('section').first();
  expect(await first.locator('h3, code').allTextContents()).toEqual([
    'The run is blocked 1',
    STATE_LEDGER,
    '/discover-repository-state',
  ]);
});

test('a plan of another dialect keeps its ids, and its commands that are sentences', async () => {
  const rows = [
    ['PROJ-12', 'Sign in', 'todo', '—'],
    ['PROJ-112', 'Sign out', 'todo', 'PROJ-12'],
  ];
  const repo = Repo.create({ 'ROADMAP.md': table(['ID', 'Task', 'Status', 'Depends on'], rows) });
  const { work } = JSON.parse(output(repo, ['next', '--json', '--offline']));
  const page = await open(pageOf(repo), PHONE);
  expect(await page.locator('#next code, .ready code').allInnerTexts()).toEqual([work[0].command, work[0].command]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await page.getByRole('searchbox').fill('12');
  await page.keyboard.press('Enter');
  expect(page.url()).toMatch(/#unit=PROJ-12-sign-in$/);
});
