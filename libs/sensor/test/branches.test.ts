// Which copy of a unit is read.
import { expect, test } from '@jest/globals';
import {
  DESIGNED_SPEC,
  doneWith,
  FIX_INDEX,
  project,
  ROADMAP,
  roadmapOf,
  setStatus,
  STATE_LEDGER,
  table,
  tasksOf,
} from '@workflow-status/fixtures';
import {
  ask,
  BRANCH,
  buildPhase,
  built,
  entryOf,
  ID,
  notesOf,
  planned,
  SPEC,
  TASKS,
  underway,
  withRows,
} from './scenes.js';

const AT_P2 = { status: 'in-progress', branch: BRANCH, phase: { current: 'P2', total: 3 } };
const ids = ({ detail }) => [...detail.features, ...detail.fixes].map(({ id }) => id);
const fixRow = (status) => table(['Issue', 'Topic', 'Status'], status ? [['#8', 'typo', status]] : []);

test('the top-level fields describe the checked-out unit', async () => {
  expect(
    await ask(
      underway()
        .commit({ [TASKS]: tasksOf('xx', 'x..') })
        .push(),
    ),
  ).toMatchObject({
    unit: { type: 'feature', id: ID, issue: null, branch: BRANCH },
    phase: { current: 'P2', total: 2, completed: 1 },
    pr: { number: null, state: null },
    detail: {
      urgent: { issues: null, interruptibility: { unit: ID, phase: 'P2', dirty: false, tasks_from_boundary: 2 } },
    },
  });
});

test('from main, a unit is read on its local branch', async () => {
  const envelope = await ask(underway().checkout('main'));
  expect(entryOf(envelope)).toMatchObject(AT_P2);
  expect(envelope).toMatchObject({
    unit: { type: 'none', branch: 'main' },
    detail: { startable_now: [], next_unit: { id: ID, branch: BRANCH } },
  });
});

test('and on its remote-tracking branch when that is the only one, or is ahead', async () => {
  const author = underway();
  const reader = author.clone();
  expect(entryOf(await ask(reader))).toMatchObject(AT_P2);
  reader.checkout(BRANCH).checkout('main');
  buildPhase(author, 2).push();
  reader.git('fetch', '-q');
  expect(entryOf(await ask(reader)).phase.current).toBe('P3');
});

test('uncommitted edits in its worktree count', async () => {
  const repo = planned();
  setStatus(repo.worktree(BRANCH), '04', 'in-progress').write({ [TASKS]: tasksOf('..') });
  expect(entryOf(await ask(repo))).toMatchObject({ status: 'in-progress', phase: { total: 1 } });
});

test('a branch that the SPEC names is the branch of the unit', async () => {
  const repo = buildPhase(
    planned({ [SPEC]: DESIGNED_SPEC.replace('## Branch', '## Branch\n`work/find`') }).branch('work/find'),
    1,
  ).push();
  expect(entryOf(await ask(repo.checkout('main')))).toMatchObject({ ...AT_P2, branch: 'work/find' });
});

test('done on its own branch is not merged; done on the default branch is', async () => {
  const repo = built(doneWith(9));
  expect(entryOf(await ask(repo))).toMatchObject({ status: 'done', merged: null, pr: { number: 9 } });
  expect(notesOf(await ask(repo))).toContain('is done, but main does not show it merged');
  repo.checkout('main').git('merge', '-q', BRANCH);
  expect(entryOf(await ask(repo))).toMatchObject({
    merged: 'row',
    review_pending: false,
    closure: { state: null },
    issues_born: { n: null },
  });
});

test('a merge that has only been fetched counts', async () => {
  const author = built();
  const reader = author.clone();
  author.git('push', '-q', 'origin', `${BRANCH}:main`);
  reader.git('fetch', '-q');
  expect(entryOf(await ask(reader)).merged).toBe('row');
});

test('an old checkout sees the rows and the progress of the default branch', async () => {
  const repo = withRows(['1-a', 'planned'], ['2-b', 'idea']).branch('old').checkout('main');
  repo.commit({ [ROADMAP]: roadmapOf(['1-a', 'done'], ['2-b', 'defined', '3'], ['3-c', 'defined']) }).push();
  expect((await ask(repo.checkout('old'))).detail).toMatchObject({
    startable_now: ['3-c'],
    blocked_units: { '2-b': { unmet: ['3-c'] } },
  });
});

test('a row that only its own branch has is a unit, seen from anywhere', async () => {
  const repo = withRows(['1-a', 'done'])
    .branch('fix/8-typo')
    .commit({ [FIX_INDEX]: fixRow('in-progress'), 'docs/fix/8-typo/TASKS.md': tasksOf('.') })
    .push();
  for (const branch of ['fix/8-typo', 'main'])
    expect((await ask(repo.checkout(branch))).next.recommended).toBe('/execute-phase --fix 8 P1');
});

test('and a leftover once the default branch has its folder', async () => {
  const repo = withRows(['1-a', 'done'])
    .branch('fix/8-typo')
    .commit({ [FIX_INDEX]: fixRow('done'), 'docs/fix/8-typo/SPEC.md': '# Typo\n' });
  repo
    .checkout('main')
    .commit({ [FIX_INDEX]: fixRow(), 'docs/fix/8-typo/SPEC.md': '# Typo\n' })
    .push();
  for (const branch of ['main', 'fix/8-typo']) {
    const envelope = await ask(repo.checkout(branch));
    expect([envelope.state, ids(envelope)]).toEqual(['OK', ['1-a']]);
    expect(notesOf(envelope)).toContain('1 leftover branch of merged units: fix/8-typo');
  }
});

test('a row that the default branch has since removed or renamed does not come back', async () => {
  const repo = project({ [ROADMAP]: roadmapOf(['1-old', 'defined']), [FIX_INDEX]: fixRow('pending') })
    .branch('chore')
    .checkout('main');
  repo.commit({ [ROADMAP]: roadmapOf(['1-new', 'defined']), [FIX_INDEX]: fixRow() }).push();
  expect(ids(await ask(repo.checkout('chore')))).toEqual(['1-new']);
});

test('a unit that is renamed on its branch stays one unit', async () => {
  const repo = withRows(['1-old', 'idea'])
    .branch('feat/1-new')
    .commit({ [ROADMAP]: roadmapOf(['1-new', 'defined']) })
    .push();
  for (const branch of ['feat/1-new', 'main'])
    expect((await ask(repo.checkout(branch))).detail.startable_now).toEqual(['1-new']);
});

test('two units that took the same number on different branches are both reported', async () => {
  const repo = withRows(['1-a', 'done'])
    .branch('feat/2-mine')
    .commit({ [ROADMAP]: roadmapOf(['1-a', 'done'], ['2-mine', 'defined']) })
    .push();
  repo
    .checkout('main')
    .commit({ [ROADMAP]: roadmapOf(['1-a', 'done'], ['2-yours', 'defined']) })
    .push();
  for (const branch of ['main', 'feat/2-mine']) {
    const envelope = await ask(repo.checkout(branch));
    expect(envelope.blockers.map(({ id }) => id).sort()).toEqual(['2-mine', '2-yours']);
    expect([entryOf(envelope, '2-mine').branch, entryOf(envelope, '2-yours').branch]).toEqual(['feat/2-mine', null]);
  }
});

test('the default branch is what origin/HEAD names, or what the user does', async () => {
  const repo = withRows(['1-a', 'defined'])
    .branch('trunk')
    .commit({ [ROADMAP]: roadmapOf(['1-a', 'done']) })
    .push();
  const merged = async (options) => entryOf(await ask(repo, options), '1-a').merged;
  expect([await merged(), await merged({ defaultBranch: 'trunk' })]).toEqual([null, 'row']);
  repo.git('remote', 'set-head', 'origin', 'trunk');
  expect(await merged()).toBe('row');
  expect((await ask(repo, { defaultBranch: 'tronk' })).blockers).toMatchObject([
    { id: 'git', detail: expect.stringContaining("'tronk' does not exist") },
  ]);
});

test('a root inside a repository has its own documents, and only its own files make it dirty', async () => {
  const repo = project({
    [`web/${ROADMAP}`]: roadmapOf(['1-a', 'done'], ['2-b', 'defined', '1']),
    [`web/${STATE_LEDGER}`]: 'Status: frozen\n',
  });
  expect(await ask(repo.write({ 'src/app.ts': 'edit' }), { root: 'web' })).toMatchObject({
    state: 'OK',
    detail: { startable_now: ['2-b'] },
  });
  expect((await ask(repo.write({ 'web/new.ts': '' }), { root: 'web' })).needs_input.question).toContain(
    'dirty: 1 file (new.ts)',
  );
});
