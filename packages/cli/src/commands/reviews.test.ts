import fs from 'node:fs';
import { Readable } from 'node:stream';
import { describe, expect, test } from '@jest/globals';
import { diskState, isolatedEnv, Repo } from '@workflow-status/fixtures';
import { run } from './reviews.js';

const STORE = '.git/agent-workflow-review-receipts.jsonl';
const CONFIG = 'docs/ai/orchestration.json';
const PLAN = 'docs/plans/export.md';
const SHIP = 'Verdict: ship\n';

async function reviews(repo, args, input = '') {
  const result = { stdout: '', stderr: '' };
  const [stdout, stderr] = ['stdout', 'stderr'].map((name) => ({ write: (text) => (result[name] += text) }));
  const shell = { cwd: repo.dir, env: isolatedEnv({ HOME: repo.home }), stdin: Readable.from([input]), stdout, stderr };
  const before = diskState(repo.home);
  const status = await run(args, shell);
  expect(diskState(repo.home)).toEqual(before);
  return { status, ...result };
}

async function record(repo, input, ...args) {
  fs.appendFileSync(repo.path(STORE), (await reviews(repo, ['receipt', '--model', 'large', ...args], input)).stdout);
}

const council = { review: 'council' };
const start = () =>
  Repo.init()
    .commit({
      [CONFIG]: JSON.stringify({ 'plan-authoring': council, 'plan-execution': council }),
      [PLAN]: '# Export\n',
    })
    .write({ 'new.js': 'export {};\n', '../facts': 'It builds.\n\n' });

test('the gate fails until the receipts that `receipt` prints are in the store', async () => {
  const repo = start();
  await record(repo, `[major] Slow\n${SHIP}`);
  const { fingerprint } = JSON.parse((await reviews(repo, ['--json', '--root', 'docs'])).stdout);
  expect(await reviews(repo, [])).toEqual({
    status: 1,
    stderr: '',
    stdout: `FAIL: every backend must review the uncommitted changes (agy: missing)
recipe       council
fingerprint  ${fingerprint}
plans        export.md
codex        current · ship (line 1)
agy          missing · no receipt
warning: the codex receipt on line 1 ships with 1 blocking finding(s)
`,
  });
  await record(repo, '### Verdict\nSHIP\n', '--backend', 'agy', '--facts', '../facts');
  expect((await reviews(repo, [])).status).toBe(0);
  expect((await reviews(repo.write({ '.git/agent-workflow-flow.jsonl': '' }), [])).status).toBe(1);
});

test("rounds prints the kit's table", async () => {
  const repo = start();
  await record(repo, '[blocker] No rollback\nVerdict: revise', '--artifact', PLAN, '--duration', '40');
  await record(repo, '### Verdict\nSHIP', '--artifact', PLAN, '--backend', 'agy', '--duration', '20');
  await record(
    repo.write({ [PLAN]: '# Export, with rollback\n' }),
    SHIP,
    '--artifact',
    repo.path(PLAN),
    '--duration',
    '5',
  );
  await record(repo, SHIP, '--artifact', PLAN, '--probe');
  expect((await reviews(repo, ['rounds', '--artifact', `./${PLAN}`])).stdout).toBe(`\
round 1 · codex: revise (1 blocking, 40s) · agy: SHIP (0 blocking, 20s) · receipted duration: 60s · cumulative: 60s
round 2 · codex: ship (0 blocking, 5s) · agy: missing · receipted duration: 5s · cumulative: 65s
invalid: probe
pathless plan/diff receipts: 0
malformed receipt lines: 0
signal: incomplete round — agy missing: dispatch it
`);
  expect(JSON.parse((await reviews(repo, ['rounds', '--artifact', PLAN, '--json'])).stdout).rounds).toHaveLength(2);
});

test('config shows each slot, its source and what it degraded from', async () => {
  const args = ['config', '--activity', 'plan-authoring', '--override', 'fold=subagent'];
  expect((await reviews(start(), args)).stdout).toBe(`\
plan-authoring.author  solo  default
plan-authoring.fold    solo  override  degraded from subagent (.claude/agents/executor.md does not exist)
plan-authoring.review  solo  config    degraded from council (codex: needs-skill, agy: needs-skill)

codex     needs-skill
agy       needs-skill
executor  missing      .claude/agents/executor.md does not exist
warning: the override plan-authoring.fold=subagent runs as solo (.claude/agents/executor.md does not exist)
`);
  expect(JSON.parse((await reviews(start(), ['config', '--json'])).stdout).slots).toHaveLength(7);
});

describe('receipt', () => {
  const repo = start().write({
    'out.json': '{"verdict": "revise", "findings": [{"severity": "major"}]}',
    'a"b.md': '',
    '..plan.md': '',
  });
  fs.symlinkSync(PLAN, repo.path('link.md'));
  fs.symlinkSync('a"b.md', repo.path('quoted.md'));

  test("prints one line, with the kit's keys in order", async () => {
    const { stdout } = await reviews(repo, [
      'receipt',
      'out.json',
      '--artifact',
      '..plan.md',
      '--model',
      'm',
      '--effort',
      'high',
    ]);
    expect(stdout).toBe(
      '{"schema":1,"artifact":"plan","fresh":true,"fingerprint":"e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",' +
        '"backend":"codex","verdict":"revise","grounded":true,"factsHash":null,"wrapperVersion":null,"timestamp":null,"probe":false,' +
        '"durationS":0,"blocking":1,"artifactPath":"..plan.md","posture":{"model":"m","effort":"high","tier":null}}\n',
    );
  });

  test.each([
    ['link.md', PLAN],
    ['../facts', repo.path('../facts')],
  ])('normalises the path %s', async (artifact, artifactPath) => {
    expect(JSON.parse((await reviews(repo, ['receipt', '--artifact', artifact], SHIP)).stdout)).toMatchObject({
      artifactPath,
    });
  });

  test('says when the line would not attest', async () => {
    const { stdout, stderr } = await reviews(repo, ['receipt'], SHIP);
    expect(stderr).toBe('note: without --model, this receipt does not attest\n');
    expect(JSON.parse(stdout)).not.toHaveProperty('artifactPath');
  });

  test.each([
    [[], 'Looks good.', 4, 'Verdict: '],
    [[], '{"verdict": "ship", "findings": 0}', 4, 'cannot be counted'],
    [['--artifact', 'a"b.md'], '', 2, 'a double quote'],
    [['--artifact', 'quoted.md'], SHIP, 2, 'the real path of the artifact contains a double quote'],
    [['--artifact', 'a\\b'], SHIP, 2, 'a backslash'],
    [['--artifact', 'a\x1bb'], SHIP, 2, 'a control character'],
    [['--artifact', 'gone.md'], SHIP, 2, 'cannot be found'],
    [['--artifact', 'docs'], SHIP, 2, 'a folder'],
    [['--duration', '1.5'], SHIP, 2, 'whole number'],
    [['--backend', 'other'], SHIP, 2, 'one of codex, agy'],
  ])('%j with %j prints no line and exits %i', async (args, input, status, problem) => {
    expect(await reviews(repo, ['receipt', ...args], input)).toEqual({
      status,
      stdout: '',
      stderr: expect.stringContaining(problem),
    });
  });
});

test.each([
  [[], 1],
  [['config'], 1],
  [['config', '--override', 'review'], 2],
  [['rounds', '--artifact', PLAN], 2],
  [['--root', '..'], 1],
])('with an invalid configuration, %j exits %i and prints no escape code', async (args, status) => {
  const result = await reviews(start().write({ [CONFIG]: '{\x1b[2J\x9b' }), args);
  expect(result.status).toBe(status);
  expect(result.stdout + result.stderr).toMatch(/^[\P{Cc}\n]+$/u);
});

test.each([
  [['round'], 'no subcommand "round"'],
  [['rounds'], 'needs --artifact'],
  [['receipt', 'gone.txt'], '"gone.txt" cannot be read'],
])('%j is bad usage', (args, message) =>
  expect(reviews(start(), args)).rejects.toMatchObject({
    name: 'UsageError',
    message: expect.stringContaining(message),
  }),
);

test.each(['rounds', 'config', 'receipt'])('%s has help of its own, with an example', async (name) => {
  expect((await reviews(start(), [name, '--help'])).stdout).toMatch(
    new RegExp(`^Usage: workflow-status reviews ${name} [^]*Example`),
  );
});
