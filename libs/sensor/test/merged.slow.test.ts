// The plan and the forge say that a unit is merged. The commits have the last word.
import { describe, expect, test } from '@jest/globals';
import {
  DESIGNED_SPEC,
  doneWith,
  FIX_INDEX,
  project,
  ROADMAP,
  roadmapOf,
  setStatus,
  table,
  tasksOf,
} from '@workflow-status/fixtures';
import { gate } from '../src/present/gate.js';
import { next } from '../src/present/next/index.js';
import {
  ask,
  BRANCH,
  built,
  entryOf,
  ID,
  marker,
  notesOf,
  openPull,
  planned,
  read,
  TASKS,
  withRows,
} from './scenes.js';

const LATER = '2026-03-02T12:00:00Z';
const pair = () => planned({ [ROADMAP]: roadmapOf([ID, 'planned'], ['05-next', 'defined', '04']) });
const finished = () => built(doneWith(9), {}, pair());
const mergedPull = (repo, more) => openPull(repo, { state: 'merged', mergedAt: '2026-03-01T13:00:00Z', ...more });
const LANDINGS = [
  ['a merge', (repo) => repo.git('merge', '-q', '--no-ff', '--no-edit', BRANCH)],
  ['a squash', (repo) => (repo.git('merge', '-q', '--squash', BRANCH), repo.commit({}, 'Squash'))],
  ['a rebase', (repo) => (repo.commit({ 'src/other.ts': '' }), repo.git('cherry-pick', BRANCH))],
];

function land(repo, how = LANDINGS[0][1]) {
  how(repo.checkout('main'));
  return repo.push();
}

async function expectUnmerged(repo, pull, note) {
  const reading = await read(repo, { snapshot: { pulls: [pull] } });
  expect(reading.envelope.detail.blocked_units).toMatchObject({ '05-next': { unmet: [ID] } });
  expect(gate(reading, '04', 'merged').passed).toBe(false);
  expect(notesOf(reading.envelope)).toMatch(note);
  return reading;
}

test('a pull request into another branch waits for that branch', async () => {
  const repo = finished();
  const reading = await expectUnmerged(
    repo,
    mergedPull(repo, { baseRef: 'feat/03' }),
    /merged into feat\/03, not into main/,
  );
  expect(next(reading)).toMatchObject({ outlook: 'person', waiting: [{ unit: ID, need: 'merge' }] });
});

test.each([
  ['was squashed', (repo) => repo],
  ['is an ancestor of the new branch', (repo, old) => (repo.git('merge', '-q', '--no-ff', '--no-edit', old), repo)],
])('an old pull request of the same name, which %s, is not this one', async (_, arrange) => {
  const start = pair();
  const old = start.branch('old').commit({ 'src/old.ts': '' }).head;
  const repo = built('done', {}, arrange(start.checkout('main'), old).push());
  const pull = mergedPull(repo, { headSha: old, mergedAt: '2024-01-01T00:00:00Z' });
  const { envelope } = await expectUnmerged(repo, pull, /PR #9 merged before its branch began/);
  expect(entryOf(envelope)).toMatchObject({ action: 'open-pr', pr: null });
});

test("a link to another repository's pull request is not ours", async () => {
  const repo = built('done · [#9](https://forge.example/other/lib/pull/9)', {}, pair());
  const pull = { number: 9, state: 'merged', headRef: 'deps', url: 'https://forge.example/our/app/pull/9' };
  await expectUnmerged(repo, pull, /names another repository, other\/lib/);
});

describe.each(LANDINGS)('after %s', (_, how) => {
  test('a revert makes the unit unmerged, and it is built again on a new branch', async () => {
    const repo = finished();
    const pull = mergedPull(repo);
    const isMerge = land(repo, how).git('rev-list', '--merges', '-1', 'HEAD') !== '';
    repo.git('revert', '--no-edit', ...(isMerge ? ['-m', '1'] : []), 'HEAD');
    for (const branch of ['main', BRANCH]) {
      const reading = await expectUnmerged(repo.checkout('main').push().checkout(branch), pull, /reverted or reopened/);
      expect(next(reading).work).toMatchObject([
        { unit: ID, action: 'build', branch: `${BRANCH}-2`, create_from: 'origin/main' },
      ]);
    }
  });

  test('a unit that is reopened is built again, with its old branch kept or on a new one', async () => {
    const repo = finished();
    const snapshot = { pulls: [mergedPull(repo)] };
    setStatus(land(repo, how), '04', 'in-progress')
      .commit({ [TASKS]: tasksOf('xx', 'xx', 'xx', '.') }, 'Reopen', LATER)
      .push();
    const expected = { status: 'in-progress', merged: null, next: '/execute-phase 04 P4' };
    expect(entryOf(await ask(repo))).toMatchObject(expected);
    expect(entryOf(await ask(repo, { snapshot }))).toMatchObject(expected);
    repo.branch(`${BRANCH}-2`).commit({ 'src/more.ts': '' }, 'More', LATER).push().checkout('main');
    expect(entryOf(await ask(repo, { snapshot }))).toMatchObject({ ...expected, branch: `${BRANCH}-2` });
  });

  test('a later commit on the branch is stranded, and no leftover', async () => {
    const repo = finished();
    const snapshot = { pulls: [mergedPull(repo)] };
    expect(notesOf(await ask(land(repo, how), { snapshot }))).toContain('1 leftover branch');
    repo.checkout(BRANCH).commit({ 'src/late.ts': '' }, 'Late', LATER).checkout('main');
    const reading = await read(repo, { snapshot });
    expect(entryOf(reading.envelope).merged).toBe('forge');
    expect(next(reading)).toMatchObject({
      work: [{ unit: '05-next' }],
      waiting: [{ unit: ID, need: 'recover', since: LATER }],
    });
    for (const envelope of [reading.envelope, await ask(repo)]) {
      expect(notesOf(envelope)).toMatch(/feat\/04-search .*stranded/);
      expect(notesOf(envelope)).not.toContain('leftover');
    }
  });

  test('only a commit that holds the unit passes in-head', async () => {
    const repo = finished();
    const pull = mergedPull(repo);
    const before = repo.git('rev-parse', 'main');
    land(repo, how);
    const passes = async (snapshot) => gate(await read(repo, { snapshot }), '04', 'in-head').passed;
    const snapshot = { pulls: [{ ...pull, mergeSha: repo.head }] };
    expect([await passes(), await passes(snapshot)]).toEqual([true, true]);
    repo.git('switch', '-q', '--detach', before);
    expect([await passes(), await passes(snapshot)]).toEqual([false, false]);
  });
});

test('a gate in a checkout of one commit names the remedy', async () => {
  const clone = land(finished()).clone('--depth=1');
  clone.git('switch', '-q', '--detach');
  for (const ref of ['refs/remotes/origin/HEAD', 'refs/remotes/origin/main', 'refs/heads/main'])
    clone.git('update-ref', '--no-deref', '-d', ref);
  expect(gate(await read(clone), '04', 'in-head')).toMatchObject({
    passed: false,
    reason: expect.stringContaining('fetch-depth: 0'),
  });
});

test('a merge that has not been fetched counts, with a note', async () => {
  const repo = finished();
  const envelope = await ask(repo, { snapshot: { pulls: [mergedPull(repo, { baseRef: 'main' })] } });
  expect([entryOf(envelope).merged, notesOf(envelope)]).toEqual(['forge', expect.stringContaining('git fetch')]);
});

test('a row in progress with no branch and no pull request is pointed out', async () => {
  expect(notesOf(await ask(withRows([ID, 'in-progress'])))).toContain('in-progress with no branch and no known PR');
});

describe('a dependency whose row is gone', () => {
  const index = (...rows) =>
    table(['Folder', 'Topic', 'Status', 'Depends on', 'Issue'], [...rows, ['48-b', 'b', 'pending', '46-a', '#48']]);
  const removed = (status) =>
    project({
      [ROADMAP]: roadmapOf(),
      [FIX_INDEX]: index(['46-a', 'a', status, '—', '#46']),
      'docs/fix/48-b/SPEC.md': DESIGNED_SPEC,
    })
      .commit({ [FIX_INDEX]: index() })
      .commit({ [ROADMAP]: roadmapOf(['1-later', 'done']) })
      .push();

  test.each([
    ['done', undefined, ['fix-48']],
    ['in-progress', undefined, []],
    ['in-progress', { pulls: [{ number: 3, state: 'merged', headRef: 'fix/46-a' }] }, ['fix-48']],
    ['in-progress', { pulls: [{ number: 3, state: 'closed', headRef: 'fix/46-a' }] }, []],
  ])('and was last %s (%#)', async (status, snapshot, startable) => {
    const { detail } = await ask(removed(status), { snapshot });
    expect(detail.startable_now).toEqual(startable);
    expect(detail.diagnostics.some(({ code }) => code === 'unknown-dependency')).toBe(startable.length === 0);
  });
});

test.each([
  ['10', undefined, false, 'unconfirmed-dependency'],
  ['10', { askedIssues: [10] }, false, 'unknown-dependency'],
  ['#10', { askedIssues: [10] }, false, 'unknown-dependency'],
  ['10', { issues: [{ number: 10, state: 'open' }] }, false, 'taken for issue #10'],
  ['10', { issues: [{ number: 10, state: 'closed' }] }, true, 'taken for issue #10'],
  ['10', {}, false, 'which the forge snapshot lacks'],
  ['#10', undefined, false, 'no forge was read'],
])('in docs/ROADMAP.md, %s with the snapshot %j lets its unit start: %s', async (cell, snapshot, starts, said) => {
  const repo = project({ 'docs/ROADMAP.md': roadmapOf(['02-b', 'idea'], ['03-c', 'defined', cell]) });
  const reading = await read(repo, { snapshot });
  const { detail } = reading.envelope;
  expect(detail.startable_now).toEqual(starts ? ['03-c'] : []);
  expect(JSON.stringify([detail.diagnostics, detail.workflow_observations, next(reading).waiting])).toContain(said);
});

describe('a review', () => {
  const SCOPE = ` scope=${'e'.repeat(64)}`;
  test.each([
    ['.serena/memories/a.md', '', 'audit'],
    ['.agentic-workflow/log', '', 'audit'],
    ['docs/LOGS.md', SCOPE, 'audit'],
    ['docs/LOGS.md', '', 'review'],
    ['src/search.ts', SCOPE, 'review'],
  ])('followed by a commit of %s (%#)', async (file, scope, action) => {
    const repo = finished();
    const comments = [marker(`review-change:pass sha=${repo.head} contract=v1${scope}`)];
    repo.commit({ [file]: 'more\n' }).push();
    expect(entryOf(await ask(repo, { snapshot: { pulls: [openPull(repo, { comments })] } })).action).toBe(action);
  });

  test('by an app counts once its login is trusted, as the note says', async () => {
    const repo = finished();
    const comments = [{ ...marker(`review-change:pass sha=${repo.head} contract=v1`, false), author: 'checker[bot]' }];
    const snapshot = { pulls: [openPull(repo, { comments })] };
    expect(notesOf(await ask(repo, { snapshot }))).toContain('--trust-author checker[bot]');
    expect(entryOf(await ask(repo, { snapshot, trustAuthor: ['other,Checker[bot]'] })).action).toBe('audit');
  });
});

test('a part that was reverted and then written again leaves no stale row', async () => {
  const half = (repo, text) => setStatus(repo, '04', 'in-progress').commit({ 'src/part.ts': text });
  const repo = half(planned(), 'first');
  const pull = { number: 9, state: 'merged', headRef: BRANCH, headSha: repo.head, mergeSha: repo.head };
  repo.git('revert', '--no-edit', 'HEAD');
  const reading = await read(half(repo, 'second').push(), { snapshot: { pulls: [pull] } });
  expect(next(reading).work).toMatchObject([{ unit: ID, action: 'build' }]);
});
