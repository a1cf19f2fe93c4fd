import { expect, it } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { contract, here } from '../test/backends.js';

contract('stashes', (open) => {
  it('names the branch of each, newest first', async () => {
    const repo = Repo.init().commit({ a: '0' });
    expect(await (await open(repo)).stashes()).toEqual([]);
    const stash = (where, ...args) => where.write({ a: 'changed' }).git('stash', ...args);
    stash(repo);
    stash(repo.worktree('ana/feat/07-é'), '-m', 'On main: misleading');
    repo.git('stash', 'store', '-m', 'autostash', stash(repo.branch('stored'), 'create'));
    repo.git('switch', '-q', '--detach');
    stash(repo);
    stash(repo.branch('dropped'));
    repo.git('stash', 'drop');
    const branches = [null, 'stored', 'ana/feat/07-é', 'main'];
    expect(await (await open(repo)).stashes()).toEqual(branches.map((branch) => ({ branch })));
  });

  it('shows the conflicts of a pop, which leaves no operation under way', async () => {
    const repo = Repo.init().commit({ 'a b': '0', clean: '0', gone: '0' });
    repo.write({ 'a b': '1', clean: '1', gone: '1' }).git('stash');
    expect(() => repo.commit({ 'a b': '2', gone: null }).git('stash', 'pop')).toThrow();
    const reader = await open(repo);
    const { worktree } = await here(reader);
    expect(worktree.operation).toBeNull();
    expect(await reader.status(worktree)).toEqual(['a b', 'clean', 'gone']);
    expect(await reader.unmerged(worktree)).toEqual(['a b', 'gone']);
  });
});
