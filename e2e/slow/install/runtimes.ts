import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { buildScenario, isolatedEnv } from '@workflow-status/fixtures';
import { execFile } from 'node:child_process';
import { startGitHub } from '../../../libs/forge-client/test/github-double.js';
import { runtime } from './shell.js';

const COMMANDS = [
  '--json-only',
  '--summary',
  'explain 10',
  'plan --json',
  'graph --format html',
  'gate 10',
  'check --strict',
  'forge',
  '--watch --json-only --fail-on CONTINUE',
  '--no-such-flag',
];

export function runtimes(stage) {
  let demo, github, expected;

  /** It does not block, since this process serves the forge. A run that never exits is ended, and has a signal. */
  function outcome(program, args) {
    const cli = stage.clone.path('packages/cli/bin/workflow-status.js');
    const options = { cwd: demo.repo.dir, env: isolatedEnv(github.env), maxBuffer: 2 ** 28, timeout: 60_000 };
    return new Promise((resolve) =>
      execFile(program, [cli, ...args], options, (error, stdout, stderr) =>
        resolve({ args, status: error?.code ?? 0, ended: error?.killed ?? false, stdout, stderr }),
      ),
    );
  }

  async function outcomes(program) {
    const lines = [
      ...COMMANDS.map((command) => [...command.split(' '), ...demo.flags]),
      ['--json-only', ...github.flags],
      ['snapshot', 'build', '--stage', 'plan', '--unit', '08-recurring', '--as-sensor'],
      ['reviews', '--json'],
    ];
    const all = [];
    for (const args of lines) all.push(await outcome(program, args));
    return all;
  }

  beforeAll(async () => {
    demo = buildScenario('demo');
    github = await startGitHub({ issues: [{ number: 5, state: 'open', labels: ['urgent'] }] });
    expected = await outcomes(process.execPath);
  });
  afterAll(() => github.close());

  test('the runs to compare with are answers', () => {
    expect(expected.map(({ status, stdout }) => [status, stdout !== ''])).toEqual([
      ...[0, 0, 0, 0, 0, 1, 0, 0, 1].map((status) => [status, true]),
      [2, false],
      ...[0, 0, 0].map((status) => [status, true]),
    ]);
  });

  describe.each(['node22', 'node24', 'bun'])('%s', (name) => {
    test('prints the same bytes, and exits the same way', async () => {
      expect(await outcomes(runtime(name))).toEqual(expected);
    });
  });
}
