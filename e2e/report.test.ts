import { expect, test } from '@jest/globals';
import { buildScenario, project, setStatus, table } from '@workflow-status/fixtures';
import { scratchFile } from './support/cli.js';
import { chainOf, laneOf, output } from './support/views.js';

const reportOf = (repo, ...args) => output(repo, ['--summary', '--offline', ...args]);
const times = (text, part) => text.split(part).length - 1;

test('a small report, whole', () => {
  const repo = laneOf(['01-a', 'defined'], ['02-b', 'planned', '01'], ['03-c', 'idea']);
  expect(reportOf(repo)).toBe(`State  OK  2 can run now, 1 blocked.

Next   /unit-lane 01-a  (strong model)
Why    01-a needs a plan

Unit  Status   Deps unmet  PR  Last commit  Next gate
01-a  defined  —           —   —            /unit-lane 01-a
02-b  planned  01-a        —   —            later: /unit-lane 02-b

Design candidates  03-c (/unit-lane 03-c)

Document problems
  docs/features/ROADMAP.md:5: warning: 01-a is defined but has no folder: create docs/features/01-a, or correct the row
  docs/features/ROADMAP.md:6: warning: 02-b is planned but has no folder: create docs/features/02-b, or correct the row

Notes
  forge not read, since the run is offline: pull requests and issues are unknown, and merges are taken from the default branch

CRASH RECOVERY — verdict: CLEAN
| Branch | Evidence | Classification | Resume command |
|---|---|---|---|
| — | clean tree, coherent ledgers | CLEAN | — |
Hint envelope: not provided
`);
});

test('what needs a person comes first, then who is working, then what can start, each with its date', () => {
  const { repo, flags } = buildScenario('demo');
  const report = output(repo, ['--summary', ...flags]);
  const inOrder = [
    /Merge, in this order\n {2}1\. 05-tax-rules .*\n.* since 2026-03-01/,
    /Needs a person\n {2}decide +since 2026-03-01 {2}06-reminders/,
    /Working\n {2}13-credit-notes .* last commit 2026-03-01 {2}locked: agent-2/,
    /\n07-csv-export .* 2026-03-01 +resume: \/execute-phase 07 P2/,
    /\n10-customer-portal .* later: /,
  ];
  expect(report).toMatch(new RegExp(inOrder.map(({ source }) => source).join('[^]*')));
  expect(times(report, 'needs a decision')).toBe(1);
});

test('each problem is said once', () => {
  const repo = laneOf(['01-a', 'idea', '09'], ['02-b', 'someday'], ['03-c', 'idea', '04'], ['04-d', 'idea', '03']);
  const report = reportOf(repo, '--last-envelope', '{"state": "BLOCKED"}');
  const parts = ['matches no row', "status 'someday'", 'dependency cycle', 'diverges'];
  expect(parts.map((part) => times(report, part))).toEqual([1, 1, 1, 1]);
  expect(report).toMatch(/repair +01-a needs its roadmap row repaired \(see Document problems\)/);
});

test('a whole earlier envelope shows what moved, and progress is no stall', () => {
  const repo = laneOf(['01-a', 'idea'], ['02-b', 'defined'], ['03-c', 'defined', '02']);
  const last = scratchFile('last.json', output(repo, ['--json-only', '--offline', '--busy', '02']));
  setStatus(setStatus(repo, '01', 'defined'), '02', 'done')
    .commit()
    .push();
  const report = reportOf(repo, '--last-envelope', last);
  expect(report).toContain(`Changed since the last envelope
  needs design → startable  01-a
  working → merged          02-b
  blocked → startable       03-c
`);
  expect(report).not.toMatch(/stall|no-progress|still/);
});

test('many units and branches fit a screen, and merged leftovers take one line', () => {
  const rows = Array.from({ length: 99 }, (_, at) => [`${at + 1}-unit`, at < 30 ? 'done' : 'defined']);
  const repo = laneOf(...rows);
  for (const [id] of rows.slice(0, 5)) repo.worktree(`feat/${id}`);
  for (const [id] of rows.slice(30, 60)) repo.git('branch', `feat/${id}`);
  const report = reportOf(repo);
  expect(report.split('\n').length).toBeLessThan(40);
  expect(report.split('\n').filter((line) => line.includes('feat/1-unit'))).toEqual([
    expect.stringContaining('5 leftover branches'),
  ]);
  expect(report).toContain('… and 57 startable in the envelope');
  expect(report).toContain('| (30 branches) | no turn was interrupted | CLEAN | — |');
});

test('with no skill pack, one sentence is given whole and there is no word of ledgers or slash commands', () => {
  const rows = [
    ['1', 'Sign in', 'todo'],
    ['2', 'Search', 'todo'],
    ['3', 'Export', 'idea'],
  ];
  const repo = project({ 'ROADMAP.md': table(['#', 'Feature', 'Status'], rows) });
  const report = reportOf(repo);
  expect(report).toMatch(/^Next {3}Build 1-sign-in \(ROADMAP.md:\d\), then/m);
  expect(report).toMatch(/^2-search .* build$/m);
  for (const text of [report, reportOf(repo, '--busy', '1,2,3')]) expect(text).not.toMatch(/ledger|\s\/\w/);
});

test('a run that is blocked offers nothing', () => {
  const report = output(chainOf(2), ['--summary', '--forge-file', scratchFile('forge.json', 'not json')]);
  expect(report).toMatch(/The run is blocked\n {2}forge: [^]*Next {3}nothing to run[^]*later: \/unit-lane 1-step/);
});
