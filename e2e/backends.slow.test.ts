import { describe, expect, test } from '@jest/globals';
import { buildScenario, diskState, isolatedEnv, scenarioNames, scratchDir } from '@workflow-status/fixtures';
import { sense } from '@workflow-status/sensor';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { promisify } from 'node:util';
import { describeNodegit, readerEnv } from '../libs/git-reader/test/backends.js';
import { cliProcess } from './support/cli.js';

function readOnly(gitBackend) {
  test('no file changes, although files have been touched', () => {
    const { repo, flags } = buildScenario('demo');
    for (const file of repo.git('ls-files').split('\n')) fs.utimesSync(repo.path(file), 1e9, 1e9);
    const before = diskState(repo.home);
    expect(cliProcess(repo, ['--git-backend', gitBackend, ...flags], readerEnv()).stdout).toContain('dirty: 2 files');
    expect(diskState(repo.home)).toEqual(before);
  });

  test('200 commits succeed while the sensor polls', async () => {
    const { repo } = buildScenario('lane');
    const script =
      'set -e; for n in $(seq 200); do echo $n > counter; git add counter; git -c gc.auto=0 commit -qm $n; done';
    let committing = true;
    const commits = promisify(execFile)('sh', ['-c', script], { cwd: repo.dir, env: isolatedEnv() }).finally(
      () => (committing = false),
    );
    const states = [];
    while (committing)
      states.push((await sense({ offline: true, gitBackend }, { cwd: repo.dir, env: readerEnv() })).envelope.state);
    await commits;
    expect(repo.git('rev-list', '--count', 'origin/main..main')).toBe('200');
    expect(states.length).toBeGreaterThan(1);
    expect(states).not.toContain('BLOCKED');
  });
}

describe('the git binary', () => readOnly('binary'));

describeNodegit('nodegit', () => {
  readOnly('nodegit');

  test.each(scenarioNames())('%s gives the same bytes as with the binary', (name) => {
    const { repo, flags } = buildScenario(name);
    const [binary, nodegit] = ['binary', 'nodegit'].map((backend) =>
      cliProcess(repo, ['--git-backend', backend, ...flags], readerEnv()),
    );
    expect([binary.status, nodegit]).toEqual([0, binary]);
  });

  test('stands in when there is no git binary', () => {
    const { repo, flags } = buildScenario('lane');
    expect(cliProcess(repo, flags, readerEnv({ PATH: scratchDir() }))).toEqual(cliProcess(repo, flags, readerEnv()));
  });
});

test('--git-backend nodegit on a repository that it would misread says how to go on', () => {
  const { repo, flags } = buildScenario('lane');
  repo.git('sparse-checkout', 'set', 'docs');
  expect(cliProcess(repo, ['--git-backend', 'nodegit', ...flags], readerEnv())).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('binary'),
  });
});
