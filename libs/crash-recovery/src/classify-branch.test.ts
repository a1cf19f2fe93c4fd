import { expect, test } from '@jest/globals';
import { classifyBranch, reconcile } from './index.js';

/** One string per phase, one character per box; `!` marks a progress entry. */
const phases = (...list) =>
  list.map((boxes, index) => ({
    id: `P${index + 1}`,
    closed: !boxes.includes('.'),
    ticked: boxes.split('x').length - 1,
    logged: boxes.includes('!'),
  }));

const ONE_CLOSED = phases('xx', '..');
const CODE = ['src/a.ts'];
const DOCS = ['docs/features/07-csv/TASKS.md'];

function facts({ unit = {}, ledger = {}, ...branch } = {}) {
  const { now = ONE_CLOSED, committed = now, settled = committed, codeCommits = 0 } = ledger ?? {};
  return {
    branch: 'feat/07-csv',
    worktree: null,
    operation: null,
    dirty: [],
    unpushed: 0,
    pushedBefore: true,
    hasRemote: true,
    ...branch,
    unit: unit && {
      status: 'in-progress',
      merged: false,
      gated: false,
      held: null,
      ledger: ledger && { phases: now, committed, settled, codeCommits },
      ...unit,
    },
  };
}

const notBegun = { now: phases('..', '..') };

test.each([
  ['pushed and clean', {}],
  ['a merged leftover with unpushed commits', { unpushed: 3, unit: { merged: true }, ledger: null }],
  ['done, with no remote to push to', { unpushed: 3, pushedBefore: false, hasRemote: false, unit: { status: 'done' } }],
  ['a clean detached HEAD', { branch: null, unit: null }],
  ['unpushed commits on a branch of no unit', { unpushed: 1, unit: null }],
  ['ahead of the remote by a whole phase', { unpushed: 1 }],
  [
    'a committed plan that was never pushed',
    { unpushed: 1, pushedBefore: false, unit: { status: 'planned' }, ledger: notBegun },
  ],
  ['ticks that came with the last closed phase', { unpushed: 1, ledger: { now: phases('xx', 'x.') } }],
])('CLEAN: %s', (_, given) => {
  expect(classifyBranch(facts(given))).toMatchObject({ verdict: 'CLEAN', phase: null, cause: null });
});

test.each([
  ['dirty code', { dirty: CODE }, 'P2'],
  ['dirty code with new ticks', { dirty: CODE, ledger: { now: phases('xx', 'x.'), committed: ONE_CLOSED } }, 'P2'],
  [
    'new ticks over committed code',
    { dirty: DOCS, ledger: { now: phases('xx', 'x.'), committed: ONE_CLOSED, codeCommits: 1 } },
    'P2',
  ],
  ['never pushed', { unpushed: 1, pushedBefore: false }, 'P2'],
  ['an unpushed commit after the last closed phase', { unpushed: 1, ledger: { codeCommits: 1 } }, 'P2'],
  ['gated while in progress', { dirty: CODE, unit: { gated: true } }, 'P2'],
  ['planned, with code begun', { dirty: CODE, unit: { status: 'planned' }, ledger: notBegun }, 'P1'],
  ['every phase closed', { unpushed: 2, pushedBefore: false, ledger: { now: phases('xx', 'xx') } }, null],
])('RESUMABLE: %s', (_, given, phase) => {
  expect(classifyBranch(facts(given))).toMatchObject({ verdict: 'RESUMABLE', phase });
});

test.each([
  ['a rebase is under way', { operation: 'rebase' }],
  ['work sits on a detached HEAD', { branch: null, unit: null, dirty: CODE }],
  ['work sits on a detached HEAD', { branch: null, unit: null, unpushed: 1 }],
  ['uncommitted changes on a branch of no unit', { unit: null, dirty: CODE }],
  ['uncommitted changes on the branch of a merged unit', { unit: { merged: true }, dirty: CODE }],
  [
    'P2 is closed in the working tree but in no commit',
    { dirty: CODE, ledger: { now: phases('xx', 'xx'), committed: ONE_CLOSED } },
  ],
  [
    'P2 has new ticks, but nothing outside the plan has changed',
    { dirty: DOCS, ledger: { now: phases('xx', 'x.'), committed: ONE_CLOSED } },
  ],
  [
    'P2 has new ticks, but nothing outside the plan has changed',
    { unpushed: 1, ledger: { now: phases('xx', 'x.'), settled: ONE_CLOSED } },
  ],
  ['P2 is closed while P1 is still open', { unpushed: 1, ledger: { now: phases('x.', 'xx') } }],
  ['progress.md closes P2, whose boxes are still open', { dirty: CODE, ledger: { now: phases('xx', '..!') } }],
  ['interrupted while planning', { dirty: DOCS, unit: { status: 'planned' }, ledger: notBegun }],
  ['interrupted while designing or planning', { dirty: CODE, unit: { status: 'defined' }, ledger: notBegun }],
  [
    'work began before the plan passed its review',
    { dirty: CODE, unit: { status: 'planned', gated: true }, ledger: notBegun },
  ],
  ['the ledger has no phase to resume at', { dirty: CODE, ledger: { now: [] } }],
  ['interrupted, but it waits for 01-a', { dirty: CODE, unit: { held: 'it waits for 01-a' } }],
  ['its phase ledger could not be read', { dirty: CODE, ledger: null }],
  [
    'interrupted after the unit was marked done, as while folding findings or before a push',
    { dirty: CODE, unit: { status: 'done' } },
  ],
])('AMBIGUOUS: %s', (cause, given) => {
  expect(classifyBranch(facts(given))).toMatchObject({ verdict: 'AMBIGUOUS', phase: null, cause });
});

test('the evidence cites the first files, their count, the commits, the ledger and the worktree', () => {
  const given = { dirty: ['a', 'b', 'c', 'd'], unpushed: 2, pushedBefore: false, worktree: '/wt/csv' };
  expect(classifyBranch(facts(given)).evidence).toBe(
    'dirty: 4 files (a, b, c, …); 2 unpushed commits, never pushed; ledger: 1 of 2 phases closed, P2 next; worktree /wt/csv',
  );
});

test('the worst verdict wins, and equals keep their order', () => {
  const [clean, first, second, worst] = [
    {},
    { dirty: CODE },
    { dirty: CODE, branch: 'feat/08-b' },
    { operation: 'merge' },
  ].map((given) => classifyBranch(facts(given)));
  expect(reconcile([])).toEqual({ verdict: 'CLEAN', state: 'OK', rows: [], needsInput: null });
  expect(reconcile([clean, first, second])).toEqual({
    verdict: 'RESUMABLE',
    state: 'CONTINUE',
    rows: [first, second, clean],
    needsInput: null,
  });
  expect(reconcile([first, worst])).toMatchObject({
    state: 'NEEDS_INPUT',
    needsInput: {
      question: expect.stringContaining('feat/07-csv: a merge is under way'),
      options: ['resume', 'redo the phase', 'discard the dirty work'],
    },
  });
});
