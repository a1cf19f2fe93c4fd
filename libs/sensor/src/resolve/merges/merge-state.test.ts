import { describe, expect, test } from '@jest/globals';
import { branch, commits, FREE, judged, known, landing, LANE, pull, row, unit } from '../../../test/facts.js';

const BRANCH = 'feat/07-csv';
const own = (state, more) => pull(state, { headRef: BRANCH, ...more });

function inLane(status, onDefault, more = {}) {
  const facts = { onDefault: row('07-csv', onDefault), branch: branch(BRANCH), ...more };
  return judged(known(row('07-csv', status), facts), { dialect: LANE }).facts;
}

const linked = (state, more) => ({ linkedPull: own(state, more) });
const LINK = 'done · [#9](https://forge.example/o/r/pull/9)';

test.each([
  ['in-progress', 'planned', {}, 'unfinished'],
  ['in-progress', 'planned', { branchPulls: [own('closed')] }, 'unfinished'],
  ['in-progress', 'planned', { branchPulls: [own('merged')] }, 'stale-row'],
  ['in-progress', 'planned', { branchPulls: [own('merged'), own('open', { number: 10 })] }, 'unfinished'],
  ['done', 'done', { branchPulls: [own('open')] }, 'pr-open'],
  [LINK, 'done', linked('closed'), 'pr-closed'],
  ['done', 'planned', { branchPulls: [own('closed')] }, 'pr-closed'],
  ['done', 'done', { branchPulls: [own('closed')] }, 'merged-by-row'],
  ['done', 'planned', { branchPulls: [own('merged')] }, 'merged'],
  ['done', 'done', {}, 'merged-by-row'],
  ['done', 'pending review', {}, 'unproven'],
  ['done', 'planned', {}, 'unproven'],
  [LINK, 'planned', linked('merged', { baseRef: 'feat/06' }), 'merged-elsewhere'],
  [LINK, 'done', linked('merged', { baseRef: 'feat/06' }), 'merged'],
  [LINK, 'planned', { ...linked('merged'), landing: landing({ wasFinished: true }) }, 'unproven'],
  [LINK, 'planned', linked('merged', { url: 'https://forge.example/other/lib/pull/9', headRef: 'x' }), 'unproven'],
  [LINK, 'planned', linked('merged', { headSha: 'old', mergedAt: '2024-01-01T00:00:00Z' }), 'unproven'],
  [LINK, 'planned', linked('merged', { headSha: 'rebased', mergedAt: '2026-03-02T00:00:00Z' }), 'merged'],
])('%s here and %s on the default branch (%#)', (status, onDefault, more, state) => {
  expect(inLane(status, onDefault, more).merge).toBe(state);
});

test('the link wins, then an open pull request, then the newest', () => {
  const [open, closed, merged] = ['open', 'closed', 'merged'].map((state, n) => own(state, { number: n + 1 }));
  const pick = (status, branchPulls) => inLane(status, 'planned', { branchPulls }).pr?.number;
  expect([pick(LINK, [open]), pick('done', [open, closed]), pick('done', [closed, merged]), pick('done', [])]).toEqual([
    9,
    1,
    3,
    undefined,
  ]);
});

test('an open pull request of the branch replaces a link to one that is over', () => {
  expect(inLane(LINK, 'planned', { ...linked('closed'), branchPulls: [own('open', { number: 12 })] }).pr.number).toBe(
    12,
  );
});

test.each([
  [commits(['tip', 'a.ts']), false],
  [commits(['tip', 'a.ts'], ['later', 'b.ts']), true],
  // A merge of the default branch lists no path.
  [commits(['tip', 'a.ts'], ['merge']), false],
])('commits after the merged head are stranded (%#)', (list, stranded) => {
  const result = inLane(LINK, 'done', { ...linked('merged'), branch: branch(BRANCH, { commits: list }) });
  expect([result.merged, result.pulls.stranded !== null]).toEqual([true, stranded]);
});

describe('where a merge needs no status', () => {
  const mergeOf = (more) =>
    judged(known(unit('07-csv', 'planned'), { branchPulls: [own('merged')], ...more }), { dialect: FREE }).facts.merge;

  test.each([
    [true, 'merged'],
    [false, 'unfinished'],
    [null, 'unfinished'],
  ])('a merged pull request whose work outside the plan is %s leaves the unit %s', (hadWork, state) => {
    expect(mergeOf({ landing: landing({ hadWork }) })).toBe(state);
  });

  test('a unit with another branch goes on', () => {
    const second = branch('feat/07-csv-2', { commits: commits(['other', 'b.ts']) });
    expect(mergeOf({ landing: landing(), branch: second })).toBe('unfinished');
  });
});
