import { expect, test } from '@jest/globals';
import { diskState, isolatedEnv, Repo } from '@workflow-status/fixtures';
import { run } from './snapshot.js';

const DIR = 'docs/fix/43-cache';
const UNIT = ['--stage', 'plan', '--unit', 'fix-43', '--dir', DIR];

async function snapshot(cwd, ...args) {
  const printed = { stdout: '', stderr: '' };
  const into = (name) => ({ write: (text) => (printed[name] += text) });
  const status = await run(args, { cwd, env: isolatedEnv(), stdout: into('stdout'), stderr: into('stderr') });
  return { status, ...printed };
}

const planned = () => Repo.init().commit({ [`${DIR}/SPEC.md`]: '# Cache\n' });

async function review(repo, verdict, label = repo.head) {
  const [digest] = (await snapshot(repo.dir, 'build', ...UNIT, '--artifact-revision', label)).stdout.split('\n');
  const receipt = `## Pre-execution review receipt v1 — plan
- Review: r-1 · Snapshot: ${digest}${verdict && ` · Verdict: ${verdict}`} · Policy: v1
- Source revision: ${repo.head} · Artifact revision: ${label}
`;
  return repo.commit({ [`${DIR}/progress.md`]: receipt });
}

test('build prints the digest and the snapshot, or writes only the named file', async () => {
  const repo = planned();
  const before = diskState(repo.dir);
  const [digest, ...rest] = (await snapshot(repo.path('docs'), 'build', ...UNIT)).stdout.split('\n');
  expect(rest.slice(0, 3)).toEqual([
    '{',
    '  "contract": "agentic-workflow/pre-execution-artifact-snapshot@1",',
    '  "stage": "plan",',
  ]);
  const written = await snapshot(repo.home, 'build', ...UNIT, '--root', 'repo', '--json', 'out.json');
  expect(written).toEqual({ status: 0, stdout: `${digest}\n`, stderr: '' });
  expect(JSON.parse(repo.read('../out.json'))).toEqual({ snapshot: JSON.parse(rest.join('')), digest });
  expect(diskState(repo.dir)).toEqual(before);
});

test("verify prints the kit's keys in the kit's order", async () => {
  const { status, stdout } = await snapshot((await review(planned(), 'plan-review-pass')).dir, 'verify', ...UNIT);
  const keys = [...stdout.matchAll(/"(\w+)":/g)].map(([, key]) => key).join(' ');
  expect([status, keys]).toEqual([
    0,
    'current stage unit receipt id verdict snapshot authorExclusion contextClean policy observedDigest digestMatches verdictIsPass structural fresh detail changedPaths',
  ]);
});

test('verify exits 3 with no receipt or no verdict, and 4 for a fail', async () => {
  const none = await snapshot(planned().dir, 'verify', ...UNIT);
  expect(JSON.parse(none.stdout)).toEqual({
    current: false,
    code: 'missing-receipt-snapshot',
    stage: 'plan',
    unit: 'fix-43',
    seen: [],
  });
  const status = async (verdict) => (await snapshot((await review(planned(), verdict)).dir, 'verify', ...UNIT)).status;
  expect([none.status, await status(''), await status('plan-review-fail')]).toEqual([3, 3, 4]);
});

test('--ref reads another branch, and --as-sensor takes the label from the receipt', async () => {
  const repo = await review(planned().branch('fix/43-cache'), 'plan-review-pass', '43-plan-1');
  repo.checkout('main');
  const status = async (...args) => (await snapshot(repo.dir, 'verify', ...UNIT, ...args)).status;
  const ref = ['--ref', 'fix/43-cache'];
  expect([await status(), await status(...ref), await status(...ref, '--as-sensor')]).toEqual([3, 4, 0]);
});

test('no control character of a receipt reaches the terminal', async () => {
  const { stdout } = await snapshot((await review(planned(), 'a\x1b\x9b\x7fb')).dir, 'verify', ...UNIT);
  expect(stdout).toContain('"verdict": "a\\u001b\\u009b\\u007fb"');
});

const repo = planned();
test.each([
  [[], 'expected build or verify'],
  [['build', '--stage', 'plan'], '--unit are required'],
  [['build', ...UNIT, '--colour'], "'--colour'"],
  [['build', ...UNIT, '--policy', 'v2'], 'are for verify'],
  [['build', ...UNIT, '--json', 'no/such/file'], 'cannot write no/such/file (ENOENT)'],
  [['build', ...UNIT, '--root', 'nowhere'], 'nowhere'],
  [['verify', '--stage', 'plan', '--unit', 'fix-43'], 'required artifact(s) absent: docs/fix/43/SPEC.md'],
])('%j is one line on stderr and exit 1', async (args, problem) => {
  const { status, stdout, stderr } = await snapshot(repo.dir, ...args);
  expect([status, stdout, stderr]).toEqual([1, '', expect.stringMatching(/^pre-execution-snapshot: .*\n$/)]);
  expect(stderr).toContain(problem);
});
