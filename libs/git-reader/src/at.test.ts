import { expect, test } from '@jest/globals';
import { isolatedEnv, Repo } from '@workflow-status/fixtures';
import { openRepository } from './index.js';

test('a reader at another folder takes and gives paths from there', async () => {
  const repo = Repo.init()
    .commit({ 'a/x.md': 'a', 'b/x.md': 'b' })
    .commit({ 'a/y.md': '', 'b/y.md': '' })
    .write({ 'b/z.md': '' });
  const git = await openRepository({ cwd: repo.path('a'), root: 'cwd', env: isolatedEnv() });
  const [other, [worktree]] = [git.at('b'), await git.worktrees()];
  expect(other.location).toMatchObject({ prefix: 'b/', root: repo.path('b') });
  expect(String((await other.files({ commit: repo.head }).read('x.md')).bytes)).toBe('b');
  expect(await other.commitPaths(repo.head)).toEqual(['../a/y.md', 'y.md']);
  expect([await git.status(worktree), await other.status(worktree)]).toEqual([[], ['z.md']]);
  expect(() => git.at('../elsewhere')).toThrow('not a folder of the work tree');
  git.close();
});
