// Histories in which a name, a pull request or an old branch suggests one thing, and the commits show another.
import { describe, expect, test } from '@jest/globals';
import { project, ROADMAP, roadmapOf, setStatus, table, tasksOf, tick } from '@workflow-status/fixtures';
import { next } from '../src/present/next/index.js';
import { BRANCH, buildPhase, built, ID, planned, read, TASKS, underway } from './scenes.js';

const MONTHS_LATER = '2026-07-01T12:00:00Z';
const PLAIN = { dialect: 'plain' };
const CSV = 'feat/1-csv';

const board = (status) => ({
  'ROADMAP.md': table(
    ['ID', 'Feature', 'Status', 'Depends on'],
    [
      ['1', 'Csv', status, ''],
      ['2', 'Mail', 'todo', '1'],
    ],
  ),
});
const withNext = (status = 'defined', needs = '04') =>
  planned({ [ROADMAP]: roadmapOf([ID, 'planned'], ['05-next', status, needs]) });

/** Merges a branch into main, stays there, and gives the snapshot that says so. */
function land(repo, branch, how = '--no-ff', more = {}) {
  const headSha = repo.git('rev-parse', branch);
  repo.checkout('main').git('merge', '-q', how, '--no-commit', branch);
  const mergeSha = repo.commit({}, 'Land').push().git('rev-parse', 'HEAD');
  return { pulls: [{ number: 9, state: 'merged', headRef: branch, baseRef: 'main', headSha, mergeSha, ...more }] };
}

const workOf = async (repo, options) => next(await read(repo, options)).work;

describe('a merged pull request', () => {
  test('of the first phase does not merge a unit that its branch finished afterwards', async () => {
    const repo = buildPhase(withNext().branch(BRANCH), 1).push();
    const snapshot = land(repo, BRANCH);
    setStatus(tick(repo.checkout(BRANCH), TASKS, 4), '04', 'done')
      .commit({ 'src/rest.ts': '' })
      .push();
    expect(await workOf(repo.checkout('main'), { snapshot })).toMatchObject([{ unit: ID, action: 'open-pr' }]);
  });

  test('into another branch counts once the default branch holds it', async () => {
    const repo = project(board('todo')).branch(CSV).commit({ 'src/csv.ts': '' });
    const snapshot = land(repo, CSV, '--no-ff', { baseRef: 'develop' });
    expect(await workOf(repo, { ...PLAIN, snapshot })).toMatchObject([{ unit: '2-mail' }]);
  });

  test.each([
    ['reverted', (repo) => repo.git('revert', '--no-edit', '-m', '1', 'HEAD'), '1-csv'],
    ['moved', (repo) => repo.commit({ 'src/csv.ts': null, 'lib/csv.ts': 'csv' }), '2-mail'],
    ['renumbered', (repo) => repo.commit({ 'ROADMAP.md': repo.read('ROADMAP.md').replaceAll('1', '7') }), '2-mail'],
  ])('that the row never showed, and whose work was %s since', async (_, change, unit) => {
    const repo = project(board('todo')).branch('feat/csv').commit({ 'src/csv.ts': 'csv' });
    const snapshot = land(repo, 'feat/csv');
    repo.git('branch', '-D', 'feat/csv');
    change(repo);
    expect(await workOf(repo.push(), { ...PLAIN, snapshot })).toMatchObject([{ unit }]);
  });

  test('from before a unit was in the plan is not its own', async () => {
    const repo = project({}).branch('feat/csv').commit({ 'src/csv.ts': '' });
    const snapshot = land(repo, 'feat/csv', '--squash');
    repo.git('branch', '-D', 'feat/csv');
    expect(await workOf(repo.commit(board('todo')).push(), { ...PLAIN, snapshot })).toMatchObject([{ unit: '1-csv' }]);
  });

  test('does not go to the unit that has taken over its number', async () => {
    const repo = project({ [ROADMAP]: roadmapOf(['04-mail', 'defined'], ['05-search', 'done']) });
    const snapshot = { pulls: [{ number: 9, state: 'merged', headRef: BRANCH }] };
    expect(await workOf(repo, { snapshot })).toMatchObject([{ unit: '04-mail', action: 'plan' }]);
  });
});

test.each([0, 1])('a branch keeps its unit when that of another is cut from it, %i commits back', async (back) => {
  const repo = buildPhase(withNext('defined', '—').branch('bot/x7Yz'), 1).commit({ 'src/more.ts': '' }).push();
  repo.checkout('main').git('branch', 'feat/05-next', `bot/x7Yz~${back}`);
  expect(await workOf(repo)).toMatchObject([{ unit: ID, branch: 'bot/x7Yz' }, { unit: '05-next' }]);
});

test('a unit that is reopened after a squash is built again, though its old branch went on', async () => {
  const repo = built();
  land(repo, BRANCH, '--squash');
  repo.checkout(BRANCH).commit({ 'src/late.ts': '' }).push();
  setStatus(repo.checkout('main'), '04', 'in-progress')
    .commit({ [TASKS]: tasksOf('xx', 'xx', 'xx', '..') })
    .push();
  expect(await workOf(repo)).toMatchObject([{ command: expect.stringContaining('P4'), update_from: 'origin/main' }]);
});

describe('of two branches', () => {
  test('the one that goes on from the other is read', async () => {
    const repo = buildPhase(underway().branch('ana/04-search'), 2).push().checkout('main');
    expect(await workOf(repo)).toMatchObject([{ branch: 'ana/04-search', command: expect.stringContaining('P3') }]);
  });

  test('an old attempt does not make a unit dormant', async () => {
    const repo = project(board('todo'))
      .branch(CSV)
      .commit({ ...board('doing'), 'src/old.ts': '' })
      .push();
    repo.checkout('main').commit({ 'src/other.ts': '' }, 'Other', MONTHS_LATER).push();
    repo
      .branch('ana/1-csv')
      .commit({ ...board('doing'), 'src/new.ts': '' }, 'Again', MONTHS_LATER)
      .push();
    expect(await workOf(repo.checkout('main'), PLAIN)).toMatchObject([{ unit: '1-csv', branch: 'ana/1-csv' }]);
  });
});

test('an old branch that was fast-forwarded does not make a row dormant', async () => {
  const repo = project(board('todo')).branch(CSV).commit({ 'src/csv.ts': '' });
  repo.checkout('main').git('merge', '-q', CSV);
  repo.commit(board('doing'), 'Begin', MONTHS_LATER).push();
  expect(await workOf(repo, PLAIN)).toMatchObject([{ unit: '1-csv', branch: CSV, update_from: 'origin/main' }]);
});

test('a unit is busy by the name of a branch that is still to be created', async () => {
  const { work, busy } = next(await read(planned(), { busy: [BRANCH] }));
  expect({ work, busy }).toMatchObject({ work: [], busy: [{ unit: ID }] });
});

test('an issue stays busy once its fix is registered', async () => {
  const repo = project({
    [ROADMAP]: `${roadmapOf([ID, 'done'])}\n## Fixes\n\n${table(['Issue', 'Topic', 'Status'], [['#51', 'typo', 'planned']])}`,
  });
  const snapshot = { issues: [{ number: 51, state: 'open', title: 'Typo' }] };
  expect(await workOf(repo, { snapshot, busy: ['#51'] })).toEqual([]);
});

test('a unit that only the checkout has planned starts from there', async () => {
  const rows = roadmapOf([ID, 'planned'], ['05-next', 'defined'], ['06-last', 'defined']);
  const repo = planned()
    .branch('plans')
    .commit({ [ROADMAP]: rows });
  expect((await workOf(repo)).map((item) => item.create_from)).toEqual(['origin/main', 'plans', 'plans']);
});

describe.each([CSV, 'bot/x7Yz'])('a unit that %s creates beside the one that it builds', (name) => {
  const alone = { 'ROADMAP.md': table(['ID', 'Feature', 'Status', 'Depends on'], [['1', 'Csv', 'todo', '']]) };
  const proposed = () =>
    project(alone)
      .branch(name)
      .commit({ ...board('done'), 'src/csv.ts': '' })
      .push();

  test('is listed, and waits for that branch to merge', async () => {
    const { work, counts, summary } = next(await read(proposed().checkout('main'), PLAIN), { unit: '2' });
    expect([work, counts.blocked, summary]).toEqual([
      [],
      1,
      expect.stringContaining('waits for 1-csv, on whose branch it was added'),
    ]);
  });

  test('is not merged by its pull request', async () => {
    const repo = proposed();
    const snapshot = land(repo, name, '--squash');
    expect(await workOf(repo, { ...PLAIN, snapshot })).toMatchObject([{ unit: '2-mail', action: 'build' }]);
  });
});

test('a key with letters can be named by its number', async () => {
  const repo = project({ 'ROADMAP.md': table(['ID', 'Feature', 'Status'], [['TASK-2', 'Csv', 'todo']]) });
  expect(next(await read(repo, PLAIN), { unit: '2' }).work).toMatchObject([{ unit: 'TASK-2-csv' }]);
});
