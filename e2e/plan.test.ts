import { describe, expect, test } from '@jest/globals';
import { buildScenario, project, setStatus, STATE_LEDGER } from '@workflow-status/fixtures';
import { cli, envelopeOf, scratchFile } from './support/cli.js';
import { awkwardProject, laneOf, output, TERMINAL_CODES } from './support/views.js';

const plan = (repo, flags = ['--offline']) => JSON.parse(output(repo, ['plan', '--json', ...flags]));
const reasons = ({ unscheduled }) => unscheduled.map(({ id, reason }) => [id, reason]);

test('the demo has three waves, and the same startable units as the envelope', () => {
  const { repo, flags } = buildScenario('demo');
  const result = plan(repo, flags);
  expect(result).toMatchObject({
    waves: [
      [
        '04-payment-links',
        '05-tax-rules',
        '06-reminders',
        '07-csv-export',
        '08-recurring',
        '09-currencies',
        '13-credit-notes',
        'fix-43',
      ],
      ['10-customer-portal'],
      ['11-activity-log'],
    ],
    critical_path: ['04-payment-links', '10-customer-portal', '11-activity-log'],
    unscheduled: [{ id: '12-mobile-app', reason: 'shelved' }],
    overlaps: [],
    run_blockers: [],
  });
  const { detail } = envelopeOf(cli(repo, ['--json-only', ...flags]));
  expect(result.startable.map(({ id }) => id)).toEqual(detail.startable_now);
  expect(output(repo, ['plan', ...flags])).toBe(`10 units in 3 waves, and 1 unscheduled.
Critical path (*): 04-payment-links → 10-customer-portal → 11-activity-log

Wave  Unit                  State           Next
1     04-payment-links *    in flight       /fold-findings
      05-tax-rules          awaiting merge  waits for PR #22 to be merged
      06-reminders          needs input     waits for a decision on F2
      07-csv-export         interrupted     /execute-phase 07 P2
      08-recurring          startable       /execute-phase 08
      09-currencies         gated           /review-spec 09-currencies
      13-credit-notes       working         has an agent at work on feat/13-credit-notes (locked: agent-2)
      fix-43                startable       /execute-phase --fix 43
2     10-customer-portal *  blocked         waits for 04-payment-links, 05-tax-rules
3     11-activity-log *     needs design    needs a design, and waits for 10-customer-portal

Startable now
  08-recurring  /execute-phase 08        unblocks 0
  fix-43        /execute-phase --fix 43  unblocks 0

Unscheduled
  12-mobile-app  docs/features/ROADMAP.md:16: is parked
`);
  expect(output(repo, ['plan', '--help'])).toContain('\n  workflow-status plan\n');
});

test('a unit follows its last dependency, and what lies behind a startable one counts once', () => {
  const repo = laneOf(
    ['6-end', 'defined', '1 4 5'],
    ['5-right', 'defined', '2 1'],
    ['4-left', 'defined', '2 3'],
    ['3-merged', 'done'],
    ['2-base', 'defined'],
    ['1-side', 'planned'],
    ['7-parked', 'deferred', '2'],
  );
  expect(plan(repo)).toMatchObject({
    waves: [['2-base', '1-side'], ['5-right', '4-left'], ['6-end']],
    critical_path: ['2-base', '5-right', '6-end'],
    startable: [
      { id: '2-base', command: '/unit-lane 2-base', unblocks: 3, frees: ['4-left'] },
      { id: '1-side', command: '/unit-lane 1-side', unblocks: 2, frees: [] },
    ],
  });
  expect(output(repo, ['plan', '--offline'])).toContain('2-base  /unit-lane 2-base  unblocks 3 (at once: 4-left)\n');
});

test('what can never start is in no wave, nor is what waits for it', () => {
  const repo = laneOf(
    ['1-hen', 'defined', '2'],
    ['2-egg', 'defined', '1'],
    ['3-chick', 'defined', '2'],
    ['4-self', 'defined', '4'],
    ['5-twin', 'defined'],
    ['5-twin', 'defined'],
    ['6-lost', 'defined', '99'],
    ['7-parked', 'deferred'],
    ['8-behind', 'defined', '7 11'],
    ['9-open', 'defined', '#40'],
    ['10-retired', 'cancelled'],
    ['11-free', 'defined', '10 #41'],
  );
  const issues = [
    { number: 40, state: 'open' },
    { number: 41, state: 'closed' },
  ];
  const result = plan(repo, ['--forge-file', scratchFile('forge.json', { issues })]);
  expect(result).toMatchObject({ waves: [['11-free']], startable: [{ id: '11-free', unblocks: 0 }] });
  expect(reasons(result)).toEqual([
    ['1-hen', 'roadmap-fault'],
    ['2-egg', 'roadmap-fault'],
    ['3-chick', 'dependency'],
    ['4-self', 'roadmap-fault'],
    ['5-twin', 'roadmap-fault'],
    ['5-twin', 'roadmap-fault'],
    ['6-lost', 'roadmap-fault'],
    ['7-parked', 'shelved'],
    ['8-behind', 'dependency'],
    ['9-open', 'open-issue'],
    ['10-retired', 'shelved'],
  ]);
  expect(result.unscheduled.slice(8, 10).map(({ detail }) => detail)).toEqual([
    'waits for 7-parked',
    'waits for open issue #40',
  ]);
});

test('a blocked run still has its waves, and nothing startable', () => {
  const repo = laneOf(['1-a', 'defined']).commit({ [STATE_LEDGER]: 'Status: draft\n' });
  expect(plan(repo)).toMatchObject({ waves: [['1-a']], startable: [], run_blockers: [{ id: 'repository-state' }] });
});

test('a finished roadmap is told apart from a missing one', () => {
  expect(output(laneOf(['1-a', 'done']), ['plan', '--offline'])).toMatch(/^Nothing is left to plan\./);
  const missing = output(project({}), ['plan', '--offline']);
  expect(missing).toMatch(/^The run is blocked\n {2}roadmap: /);
  expect(missing).not.toContain('Nothing is left');
});

describe('overlapping branches', () => {
  const three = () => laneOf(['1-a', 'planned'], ['2-b', 'planned'], ['3-c', 'planned']);
  const work = (repo, id, files) => setStatus(repo, id[0], 'in-progress').commit(files, id).push();
  const overlaps = (repo) =>
    plan(repo).overlaps.map(({ branches, files }) => [branches.map(({ unit }) => unit), files]);

  test('committed and dirty files count, and the roadmap does not', () => {
    const repo = three();
    work(repo.worktree('feat/1-a'), '1-a', { 'src/app.ts': 'a', 'src/db.ts': 'a', 'src/own.ts': 'a' });
    work(repo.worktree('feat/2-b'), '2-b', { 'src/app.ts': null, 'src/db.ts': 'b' });
    work(repo.worktree('feat/3-c'), '3-c', {}).write({ 'src/app.ts': 'c' });
    expect(overlaps(repo)).toEqual([
      [['1-a', '2-b', '3-c'], ['src/app.ts']],
      [['1-a', '2-b'], ['src/db.ts']],
    ]);
    expect(output(repo, ['plan', '--offline'])).toContain('\n  feat/1-a and feat/2-b both change src/db.ts\n');
  });

  test('a stacked branch overlaps only once both have moved on', () => {
    const repo = three();
    work(repo.branch('feat/1-a'), '1-a', { 'src/db.ts': 'a', 'src/api.ts': 'a' });
    work(repo.branch('feat/2-b'), '2-b', { 'src/api.ts': 'b' });
    repo.checkout('feat/1-a').commit({ 'src/db.ts': 'again' });
    expect(overlaps(repo)).toEqual([]);
    repo.commit({ 'src/api.ts': 'again' });
    expect(overlaps(repo)).toEqual([[['1-a', '2-b'], ['src/api.ts']]]);
  });

  test('a change that was undone is no overlap', () => {
    const repo = three();
    work(repo.worktree('feat/1-a'), '1-a', { 'src/db.ts': 'a' }).commit({ 'src/db.ts': null });
    work(repo.worktree('feat/2-b'), '2-b', { 'src/db.ts': 'b' });
    expect(overlaps(repo)).toEqual([]);
  });

  test('a unit in flight with no branch here is said to be unknown', () => {
    const { notes } = plan(laneOf(['1-a', 'in-progress'], ['2-b', 'in-progress']));
    expect(notes[0]).toMatch(/^overlaps with 1-a, 2-b are unknown/);
  });
});

test('text from a document cannot act on the terminal', () => {
  const repo = awkwardProject();
  for (const format of [[], ['--json']]) {
    const text = output(repo, ['plan', '--offline', ...format]);
    expect(text).toContain('2J');
    expect(text).not.toMatch(TERMINAL_CODES);
  }
});
