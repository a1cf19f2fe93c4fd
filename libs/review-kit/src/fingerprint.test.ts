import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { at, gate } from '../test/kit.js';
import { checkGate } from './index.js';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const start = () => Repo.init().commit({ 'a.txt': 'a\n', 'lib/b.txt': 'b\n', '.gitignore': '*.tmp\n' });

test('ignored files, pipes and touched files leave a tree clean', async () => {
  const repo = start().write({ 'x.tmp': 'x' });
  execFileSync('mkfifo', [repo.path('pipe')]);
  fs.utimesSync(repo.path('a.txt'), 1, 1);
  expect(await gate(repo)).toMatchObject({ fingerprint: sha256(''), clean: true });
});

test('hashes the staged diff, the unstaged diff and the untracked files, from any folder', async () => {
  const repo = start().write({ 'lib/b.txt': 'staged\n' });
  repo.git('add', '-A');
  const long = `${'y'.repeat(8192)}\0${'z'.repeat(100_000)}`;
  repo.write({ 'a.txt': 'edited\n', bin: `${'x'.repeat(8191)}\0`, long, ñ: 'no newline' });
  fs.symlinkSync('../elsewhere', repo.path('link'));
  Repo.init(repo.path('nested'));
  const payload = [
    `${repo.git('diff', '--cached')}\n${repo.git('diff')}\n`,
    'untracked-binary:bin\n',
    'untracked-symlink:link -> ../elsewhere\n',
    `untracked:long\n${long}`,
    'untracked-nonregular:nested/\n',
    'untracked:ñ\nno newline',
  ];
  expect(await checkGate({ ...at(repo), root: 'lib' })).toMatchObject({
    fingerprint: sha256(payload.join('')),
    clean: false,
  });
});

test("the user's git configuration is part of the value", async () => {
  const repo = start().write({ 'a.txt': 'edited\n' });
  repo.git('config', 'diff.noprefix', 'true');
  expect((await gate(repo)).fingerprint).toBe(sha256(`${repo.git('diff')}\n`));
});

test.each([
  ['--assume-unchanged', 'a\n', true],
  ['--assume-unchanged', 'edited\n', false],
  ['--assume-unchanged', null, false],
  ['--skip-worktree', 'edited\n', false],
  ['--skip-worktree', null, true],
])('a file marked %s that holds %j is clean: %s', async (flag, content, clean) => {
  const repo = start();
  repo.git('update-index', flag, 'a.txt');
  expect(await gate(repo.write({ 'a.txt': content }))).toMatchObject({ fingerprint: sha256(''), clean });
});

test('a damaged index gives no fingerprint, and says so', async () => {
  const result = await gate(start().write({ '.git/index': 'damaged' }));
  expect(result).toMatchObject({
    fingerprint: null,
    clean: null,
    warnings: [expect.stringContaining('no fingerprint')],
  });
});
