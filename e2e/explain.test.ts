import { describe, expect, test } from '@jest/globals';
import { buildScenario, FIX_INDEX, ROADMAP, roadmapOf, STATE_LEDGER, table } from '@workflow-status/fixtures';
import { cli, scratchFile } from './support/cli.js';
import { awkwardProject, lane, laneOf, output, TERMINAL_CODES } from './support/views.js';

const explain = (repo, name, flags = ['--offline']) => JSON.parse(output(repo, ['explain', name, '--json', ...flags]));
const chain = ({ chain }) => chain.map(({ id, depth, root_cause }) => [id, depth, root_cause]);
const steps = ({ steps }) => steps.map(({ command, detail, ready }) => [command ?? detail, ready]);

describe('the demo', () => {
  const { repo, flags } = buildScenario('demo');

  test('a blocked unit is traced to its root causes, with what to do in order', () => {
    const explanation = explain(repo, '11', flags);
    expect(explanation).toMatchObject({ id: '11-activity-log', status: 'idea', standing: 'needs-design' });
    expect(chain(explanation)).toEqual([
      ['11-activity-log', 0, false],
      ['10-customer-portal', 1, false],
      ['04-payment-links', 2, true],
      ['05-tax-rules', 2, true],
    ]);
    expect(steps(explanation)).toEqual([
      ['/fold-findings', true],
      ['05-tax-rules waits for PR #22 to be merged', true],
      ['/execute-phase 10', false],
      ['/design-feature 11-activity-log', true],
    ]);
    expect(explanation.steps[0].branch).toBe('feat/04-payment-links');
  });

  test('each source leads to what the fact says', () => {
    const { facts } = explain(repo, '10', flags).chain[1];
    const sourceOf = (words) => facts.find(({ text }) => text.includes(words)).source;
    const lineAt = ({ branch, file, line }) => repo.git('show', `${branch}:${file}`).split('\n')[line - 1];
    const tip = repo.git('rev-parse', 'feat/04-payment-links');
    expect(lineAt(sourceOf('its row says done'))).toMatch(/^\| 04 \| payment-links \| done/);
    expect(lineAt(sourceOf('finding F1 is open'))).toMatch(/^\| F1 \|/);
    expect(lineAt(sourceOf('1 of 1 phase closed'))).toMatch(/^## P1/);
    expect(sourceOf('1 commit ahead of main').commit).toBe(tip);
    expect(sourceOf('open, with CI red')).toMatchObject({ pr: 21, commit: tip });
  });

  test.each([
    ['01', 'merged', []],
    ['reminders', 'needs-input', [[expect.stringMatching(/: F2 in .* needs a decision/), true]]],
    ['feat/07-csv-export', 'interrupted', [['/execute-phase 07 P2', true]]],
    ['09-currencies', 'gated', [['/review-spec 09-currencies', true]]],
    ['#43', 'startable', [['/execute-phase --fix 43', true]]],
    ['12', 'shelved', [[expect.stringMatching(/^12-mobile-app is parked: give it a status/), true]]],
  ])('%s is %s', (name, standing, expected) => {
    const explanation = explain(repo, name, flags);
    expect([explanation.standing, steps(explanation)]).toEqual([standing, expected]);
  });

  test('the text has the chain, the sources and the steps', () => {
    const text = output(repo, ['explain', 'customer-portal', ...flags]);
    expect(text).toMatch(/^Unit {3}10-customer-portal: Customers view and pay their invoices\nState {2}blocked/);
    expect(text).toContain('  └ 04-payment-links (in flight) has findings to fold (F1)  ← root cause\n');
    expect(text).toContain('its row says planned and depends on 04, 05  [docs/features/ROADMAP.md:14]');
    expect(text).toMatch(/\n {2}1\. \/fold-findings .*\n {2}2\. .*\n {2}3\. later: \/execute-phase 10 /);
  });

  test.each([
    [['custmer-portal'], /Did you mean 10-customer-portal\?/],
    [['07', '08'], /name one unit/],
  ])('%j is bad usage', (args, message) => {
    const result = cli(repo, ['explain', ...args, ...flags]);
    expect(result).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  });

  test('the text has the hold, the chain, the facts and the steps', () => {
    const shown = `Unit   10-customer-portal: Customers view and pay their invoices
State  blocked (planned)
Why    it waits for 04-payment-links, 05-tax-rules

Held by
  dependency  waits for 04-payment-links, 05-tax-rules  [docs/features/ROADMAP.md:14]

Chain
  10-customer-portal (blocked) waits for 04-payment-links, 05-tax-rules
  └ 04-payment-links (in flight) has findings to fold (F1)  ← root cause
  └ 05-tax-rules (awaiting merge) waits for PR #22 to be merged  ← root cause

Facts about 10-customer-portal
  its row says planned and depends on 04, 05  [docs/features/ROADMAP.md:14]
  its plan receipt is current  [docs/features/10-customer-portal/progress.md]
  0 of 1 phase closed; P1 is next, with 0 of 2 tasks ticked  [docs/features/10-customer-portal/TASKS.md:3]

…

What to do
  1. /fold-findings  # 04-payment-links has findings to fold (F1), on feat/04-payment-links
  2. 05-tax-rules waits for PR #22 to be merged
  3. later: /execute-phase 10  # 10-customer-portal waits for 04-payment-links, 05-tax-rules
`.split('…\n');
    const text = output(repo, ['explain', '10', ...flags]);
    expect(shown.filter((part) => text.includes(part))).toHaveLength(2);
  });

  test('--help has an example', () => {
    expect(output(repo, ['explain', '--help'])).toContain('\n  workflow-status explain 10\n');
  });
});

test('a faulty row gets its repair, and no command', () => {
  const { repo } = buildScenario('faulty-roadmap');
  const cycle = explain(repo, '01');
  expect(chain(cycle)).toEqual([
    ['01-import', 0, true],
    ['02-export', 1, true],
  ]);
  expect(steps(cycle)).toEqual([6, 5].map((line) => [expect.stringContaining(`:${line}: dependency cycle`), true]));
  expect(steps(explain(repo, '03'))).toEqual([[expect.stringContaining('99, which matches no row'), true]]);
  expect(steps(explain(repo, 'backup'))).toEqual([[expect.stringContaining('share a number'), true]]);
  expect(steps(explain(repo, '05'))).toEqual([[expect.stringContaining('not a safe path segment'), true]]);
  expect(cli(repo, ['explain', '04', '--offline']).stderr).toContain('names several units: 04-backup, 04-restore');
});

test('a shared ancestor appears once, and a merged one is looked through', () => {
  const repo = laneOf(
    ['1-top', 'defined', '2 3'],
    ['2-left', 'defined', '5'],
    ['3-right', 'defined', '4'],
    ['4-merged', 'done', '5'],
    ['5-base', 'defined'],
  );
  const explanation = explain(repo, '1');
  expect(explanation.chain.map(({ id, waits_for }) => [id, waits_for])).toEqual([
    ['1-top', ['2-left', '3-right']],
    ['2-left', ['5-base']],
    ['5-base', []],
    ['3-right', ['5-base']],
  ]);
  expect(explanation.steps.map(({ unit }) => unit)).toEqual(['5-base', '2-left', '3-right', '1-top']);
});

test('an open issue is a root cause, and without a forge it holds the unit too', () => {
  const repo = laneOf(['1-a', 'defined', '#40'], ['2-b', 'defined', '1']);
  const forge = scratchFile('forge.json', { issues: [{ number: 40, state: 'open' }] });
  expect(steps(explain(repo, '2', ['--forge-file', forge]))).toEqual([
    ['1-a waits for issue #40: close issue #40', true],
    ['/unit-lane 1-a', false],
    ['/unit-lane 2-b', false],
  ]);
  expect(explain(repo, '1')).toMatchObject({
    standing: 'blocked',
    holds: expect.arrayContaining([expect.objectContaining({ code: 'unconfirmed-issue' })]),
    notes: [expect.stringContaining('the forge was not read')],
  });
});

test('a feature that a fix carries leads to that fix', () => {
  const repo = lane({
    [ROADMAP]: roadmapOf(['1-a', 'planned · carried by fix #7'], ['2-b', 'defined', '1']),
    [FIX_INDEX]: table(['Issue', 'Topic', 'Status'], [['#7', 'leak', 'planned']]),
  });
  const explanation = explain(repo, '2');
  expect(chain(explanation).at(-1)).toEqual(['fix-7', 2, true]);
  expect(steps(explanation)[0]).toEqual(['/unit-lane --fix 7', true]);
});

test('a blocked run comes first, and no command of a unit is ready', () => {
  const repo = laneOf(['1-a', 'defined'], ['2-b', 'done']).commit({ [STATE_LEDGER]: 'Status: draft\n' });
  expect(output(repo, ['explain', '2', '--offline'])).toContain('The run is blocked\n  repository-state: ');
  const explanation = explain(repo, '1');
  expect(explanation).toMatchObject({ standing: 'blocked', run_blockers: [{ id: 'repository-state' }] });
  expect(steps(explanation)).toEqual([
    ['/discover-repository-state', true],
    ['/unit-lane 1-a', false],
  ]);
});

test('a branch that a person must look at has no command, and holds no other unit', () => {
  const repo = laneOf(['1-a', 'defined'], ['2-b', 'defined']).branch('feat/1-a').write({ 'src/half.ts': '' });
  const explanation = explain(repo, '1');
  expect(explanation.standing).toBe('needs-input');
  expect(steps(explanation)).toEqual([[expect.stringMatching(/^1-a needs a person to look at feat\/1-a: /), true]]);
  expect(steps(explain(repo, '2'))).toEqual([['/unit-lane 2-b', true]]);
});

test('each part of a row is cited in the copy that gave it', () => {
  const repo = laneOf(['1-a', 'defined'], ['2-b', 'idea']);
  const row = (status, deps) => repo.read(ROADMAP).replace(/defined \| — /, `${status} | ${deps} `);
  repo
    .branch('feat/1-a')
    .commit({ [ROADMAP]: row('defined', '2') })
    .checkout('main');
  repo.commit({ [ROADMAP]: row('planned', '—') }).push();
  expect(explain(repo, '1').chain[0].facts.slice(0, 2)).toMatchObject([
    { text: 'its row says planned', source: { branch: 'main', line: 5 } },
    { text: 'it depends on 2', source: { branch: 'feat/1-a', line: 5 } },
  ]);
});

test('text from a document cannot act on the terminal', () => {
  const repo = awkwardProject();
  for (const format of [[], ['--json']]) {
    const text = output(repo, ['explain', '9', '--offline', ...format]);
    expect(text).toContain(']0;title');
    expect(text).not.toMatch(TERMINAL_CODES);
  }
});
