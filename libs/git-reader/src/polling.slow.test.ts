import { expect, it } from '@jest/globals';
import { isolatedEnv, Repo } from '@workflow-status/fixtures';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { contract, statusOf } from '../test/backends.js';

contract('a reader', (open) => {
  it('never gets in the way of commits made while it polls', async () => {
    const repo = Repo.init().commit({ 'a.md': '' });
    const script = 'for n in $(seq 200); do echo $n > a.md && git commit -qam $n || exit 1; done';
    let done = false;
    const commits = promisify(execFile)('sh', ['-c', script], { cwd: repo.dir, env: isolatedEnv() });
    const poll = async () => {
      while (!done) {
        const reader = await open(repo);
        expect([[], ['a.md']]).toContainEqual(await statusOf(reader));
        reader.close();
      }
    };
    await Promise.all([poll(), commits.finally(() => (done = true))]);
    expect(repo.git('rev-list', '--count', 'HEAD')).toBe('201');
  });
});
