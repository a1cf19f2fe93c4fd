// Each released flag and word is used at least once, but for `--git-backend nodegit`, which has a suite of its own.
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { isolatedEnv, scratchDir } from '@workflow-status/fixtures';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import path from 'node:path';
import { cliAsync, scratchFile, WORKSPACE } from '../support/cli.js';
import { runInProcess } from '../support/in-process.js';
import { storedPath, storedRepository } from './stored.js';

const repo = storedRepository();
const absentForge = createServer((_, response) => response.writeHead(404).end());
beforeAll(() => once(absentForge.listen(0, '127.0.0.1'), 'listening'));
afterAll(() => absentForge.close());

const PLAN = 'docs/features/08-recurring/SPEC.md';
const REVIEW = scratchFile('review.txt', 'Verdict: ship\n');

function argsOf(line) {
  const words = {
    FORGE: storedPath('0.1.0/forge.json'),
    ENVELOPE: storedPath('0.1.0/envelope.json'),
    URL: `http://127.0.0.1:${absentForge.address().port}/api`,
    OUT: path.join(scratchDir(), 'out'),
    HEAD: repo.head,
    DIGEST: 'a'.repeat(64),
    PLAN,
    REVIEW,
  };
  return line.split(' ').map((word) => words[word] ?? word);
}

/** A forge is served by this process, which must not block meanwhile, and a watch ends the process that it runs in. */
const needsProcess = (args) => args.includes('--forge-url') || args.includes('--watch');
const run = (args, env) =>
  needsProcess(args) ? cliAsync(repo, args, env) : runInProcess(args, repo.dir, isolatedEnv(env));

const REPOSITORY = '--root . --dialect staged --repository-state required --default-branch main --git-backend binary';
const SERVER = '--forge gitea --forge-url URL --forge-repo a/b --forge-timeout 9.5';
const UNIT = '--unit 08-recurring --dir docs/features/08-recurring --unit-kind feature --root .';

test.each([
  ['--version', 0],
  ['--help', 0],
  ['gate -h', 0],
  [`--json-only --compact --last-envelope ENVELOPE --forge-file FORGE ${REPOSITORY}`, 0],
  ['--summary --offline --dialect lane --repository-state optional --git-backend auto', 0],
  ['--offline --dialect auto', 0],
  [`--fail-on BLOCKED,NEEDS_INPUT ${SERVER}`, 1],
  ['--fail-on BLOCKED --forge github --forge-url URL --forge-repo a/b', 1],
  ['--watch --forge-interval 60 --fail-on OK --fail-on CONTINUE --offline', 1],
  ['--json-only --busy 07,#51 --trust-author ana,app[bot] --forge-file FORGE', 0],
  ...['plain', 'gsd', 'openspec', 'speckit', 'backlog'].map((dialect) => [`--offline --dialect ${dialect}`, 0]),
  [`next --json --count all --busy feat/07-csv-export --forge-file FORGE ${REPOSITORY}`, 0],
  ['next 08 --count 2 --offline', 0],
  ['next --watch --fail-on work,wait,person,blocked,done --offline', 1],
  ['gate 01 --until in-head --offline', 0],
  [`explain 10 --json --forge-file FORGE ${REPOSITORY}`, 0],
  [`plan --json --offline ${REPOSITORY}`, 0],
  [`graph --format mermaid --offline ${REPOSITORY}`, 0],
  ['graph --format html --output OUT --forge-file FORGE', 0],
  [`gate 08 --until startable --json --offline ${REPOSITORY}`, 0],
  ['gate 05 --until merge-ready --forge-file FORGE', 0],
  [`gate 01 --until merged ${SERVER}`, 1],
  [`check --format text --offline ${REPOSITORY}`, 0],
  ['check --json --forge-file FORGE', 0],
  ['check --format json', 0],
  ['check --strict --format github', 0],
  [`forge --json --forge-file FORGE ${REPOSITORY}`, 0],
  [`snapshot build --stage spec ${UNIT} --source-revision HEAD --artifact-revision r1 --profile agents --json OUT`, 0],
  [`snapshot build --stage plan ${UNIT} --parent DIGEST --profile claude --ref main`, 0],
  [`snapshot verify --stage spec ${UNIT} --policy v1`, 0],
  [`snapshot verify --stage plan ${UNIT} --as-sensor`, 0],
  [`snapshot verify --stage spec ${UNIT} --profile roadmap --receipt none`, 3],
  ['snapshot build --stage plan --unit fix-43 --dir docs/fix/43-rounding --unit-kind fix', 0],
  ['reviews --json --root .', 0],
  ['reviews rounds --artifact PLAN --activity plan-execution --json --root .', 0],
  ['reviews config --activity plan-execution --override review=council --json --root .', 0],
  ['reviews receipt REVIEW --backend codex --model m --effort high --tier fast --duration 4 --probe --root .', 0],
  ['reviews receipt REVIEW --artifact PLAN --kind plan --timestamp 2026-07-03T12:00:00Z', 0],
  ['reviews receipt REVIEW --backend agy --facts PLAN --delivery fed', 4],
])('workflow-status %s', async (line, status) => {
  const result = await run(argsOf(line), { GITHUB_TOKEN: 'none' });
  expect(result).toMatchObject({ status, stderr: expect.not.stringMatching(/--help|internal error/) });
});

test.each(['next --here', 'explain'])('workflow-status %s, on the branch of a unit', async (line) => {
  const result = await cliAsync(storedRepository().checkout('feat/05-tax-rules'), argsOf(`${line} --offline`));
  expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining('05-tax-rules') });
});

test.each(['--version', '-h', `--offline ${REPOSITORY}`, '--forge-file FORGE', SERVER])(
  'workflow-status-mcp %s',
  (line) => {
    const args = [path.join(WORKSPACE, 'packages/mcp-server/bin/workflow-status-mcp.js'), ...argsOf(line)];
    const options = { cwd: repo.dir, env: isolatedEnv(), input: '', encoding: 'utf8' };
    expect(spawnSync(process.execPath, args, options)).toMatchObject({ status: 0, stderr: '' });
  },
);
