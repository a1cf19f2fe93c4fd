import { expect, test } from '@jest/globals';
import {
  assessed,
  branch,
  commits,
  DEFAULTS,
  judged,
  known,
  LANE,
  NOW,
  pull,
  row,
  unit,
  worktree,
} from '../../../test/facts.js';

const verdictOf = (...args) => judged(...args).verdict;

const HEAD = 'c'.repeat(40);
const BRANCH = 'feat/07-csv';
const marks = (...names) =>
  names.map((name) => ({ body: `<!-- ${name.replace('@', `sha=${HEAD}`)} -->`, trusted: true }));
const AUDITED = marks('review-change:pass @ contract=v1', 'audit-pr:merge-ready @');
const finished = (own, more, on = {}) =>
  known(own, {
    branch: branch(BRANCH, { tip: HEAD, ...on }),
    branchPulls: [pull('open', { headRef: BRANCH, headSha: HEAD, ...more })],
  });

test.each([
  [{}, true, null, 'merge'],
  [{ ci: null }, false, null, 'merge'],
  [{ mergeState: 'clean' }, true, null, 'merge'],
  [{ mergeState: 'behind' }, false, 'update', undefined],
  [{ mergeState: 'blocked' }, false, null, 'decide'],
  [{ mergeState: 'blocked', review: 'required' }, false, null, 'approve'],
  [{ mergeState: 'queued' }, false, null, null],
  [{ mergeState: 'unknown' }, false, null, null],
  [{ ci: 'none', review: 'approved', mergeable: null }, true, null, 'merge'],
  [{ review: 'required' }, false, null, 'approve'],
  [{ draft: true }, false, null, 'approve'],
  [{ ci: 'pending' }, false, null, null],
  [{ review: 'changes-requested' }, false, 'address-review', undefined],
  [{ ci: 'red', review: 'changes-requested' }, false, 'fix-ci', undefined],
  [{ mergeable: false, ci: 'red' }, false, 'resolve-conflict', undefined],
])('a finished unit whose PR has %j is merge-ready everywhere or nowhere', (more, ready, verb, need) => {
  for (const assessment of [
    assessed([finished(row('07-csv', 'done'), { comments: AUDITED, ...more })], { dialect: LANE }),
    assessed([finished(unit('07-csv', 'done'), more)]),
  ]) {
    const [{ verdict: result, gates }] = assessment.units;
    expect([result.mergeReady, assessment.openPulls[0].merge_ready, gates['merge-ready'] === null]).toEqual([
      ready,
      ready,
      ready,
    ]);
    expect([result.action?.verb ?? null, result.step.need]).toEqual([verb, need]);
  }
});

test('a red PR is mended before a review is paid for, by a person unless the config has a command', () => {
  const red = finished(row('07-csv', 'done'), { ci: 'red' });
  expect(verdictOf(red, { dialect: LANE })).toMatchObject({
    standing: 'needs-input',
    action: { verb: 'fix-ci', pr: 9 },
    command: null,
  });
  const conventions = { ...DEFAULTS, commands: { 'fix-ci': '/mend {pr} {branch} {phase}' } };
  expect(verdictOf(red, { dialect: LANE, conventions })).toMatchObject({
    standing: 'in-flight',
    command: { text: `/mend 9 ${BRANCH}` },
  });
});

test.each([
  ['a merge of the default branch', { parents: ['reviewed', 'main'], paths: ['a.ts'] }, 'address-review'],
  ['a commit of its own', { parents: ['reviewed'], paths: ['a.ts'] }, undefined],
])('after %s, a request for changes takes %#', (_, later, verb) => {
  const [reviewed] = commits(['reviewed', 'a.ts']);
  const on = { commits: [reviewed, { ...reviewed, sha: HEAD, ...later }] };
  expect(
    verdictOf(finished(unit('07-csv', 'done'), { review: 'changes-requested', reviewSha: 'reviewed' }, on)),
  ).toMatchObject({
    mergeReady: false,
    step: verb ? { verb } : { need: 'approve' },
  });
});

test('what the forge says goes beside the command, and never into it', () => {
  const failedChecks = [{ name: 'unit\u001b[31m', url: 'https://forge.example/runs/9' }];
  const [{ context, command }] = assessed([finished(unit('07-csv', 'done'), { ci: 'red', failedChecks })]).queue.work;
  expect([context, command.text]).toEqual([
    [expect.stringMatching(/^Failed check: unit.* \(https:.*runs\/9\)$/)],
    'fix-ci 07-csv',
  ]);
  expect(context[0]).not.toContain('\u001b');
});

test('built work, and work with one wrong date, is never dormant', () => {
  const old = { date: '2025-01-01T00:00:00Z' };
  const standingOf = (status, on) => verdictOf(known(unit('a', status), { branch: branch('a', on) })).standing;
  expect([standingOf('done', old), standingOf('in-progress', { ...old, forkDate: NOW })]).toEqual([
    'awaiting-merge',
    'in-flight',
  ]);
});

test('a branch name that a shell would act on never fills a placeholder', () => {
  const conventions = { ...DEFAULTS, commands: { build: 'work {branch}' } };
  expect(verdictOf(known(unit('a'), { branch: branch('x/$(id)') }), { conventions }).command).toBeNull();
});

test.each([
  ['uncommitted work', { worktree: worktree({ dirty: ['a.ts'] }) }, 'build'],
  ['commits that its PR lacks', { unpushed: 1 }, 'open-pr'],
])('a finished unit with %s is not merge-ready', (_, on, verb) => {
  expect(verdictOf(finished(unit('07-csv', 'done'), {}, on))).toMatchObject({ mergeReady: false, action: { verb } });
});

test('a faulty unit has no command, unless it is in flight', () => {
  const twins = (status) =>
    assessed([unit('a', status), unit('a', 'idea')]).units.map(({ verdict: { standing, command } }) => [
      standing,
      command?.text,
    ]);
  expect(twins('planned')).toEqual([
    ['faulty', undefined],
    ['faulty', undefined],
  ]);
  expect(twins('in-progress')).toEqual([
    ['in-flight', 'build a'],
    ['faulty', undefined],
  ]);
});

test.each([
  ['a branch', { branch: branch('a', { date: '2026-01-29T12:00:00Z' }) }, 'dormant'],
  ['a branch of exactly the limit', { branch: branch('a', { date: '2026-01-30T12:00:00Z' }) }, 'in-flight'],
  [
    'a dirty branch',
    { branch: branch('a', { date: '2025-01-01T00:00:00Z', worktree: worktree({ dirty: ['a'] }) }) },
    'interrupted',
  ],
  ['its own files', { history: { changedAt: '2025-01-01T00:00:00Z' } }, 'dormant'],
  ['a row', {}, 'in-flight'],
])('a begun unit is aged by %s', (_, more, standing) => {
  expect(verdictOf(known(unit('a', 'in-progress'), more)).standing).toBe(standing);
});

test('a proposal that only an old branch has is dormant too', () => {
  const old = { branch: branch('a', { date: '2025-01-01T00:00:00Z' }) };
  const standings = [old, { ...old, onDefault: unit('a') }].map((more) => verdictOf(known(unit('a'), more)).standing);
  expect(standings).toEqual(['dormant', 'startable']);
});

test('a dependency that is done on the same branch is met there, but for what it waits for itself', () => {
  const shared = { branch: branch('milestone') };
  const unmet = (first) =>
    assessed([
      unit('z', first),
      known(unit('a', 'done', { dependsOn: ['z'] }), shared),
      known(unit('b', 'in-progress', { dependsOn: ['a'] }), shared),
      unit('c', 'planned', { dependsOn: ['a'] }),
    ]).units.map(({ dependencies }) => dependencies.unmet.join());
  expect([unmet('done'), unmet('planned')]).toEqual([
    ['', '', '', 'a'],
    ['', 'z', 'z', 'a'],
  ]);
});
