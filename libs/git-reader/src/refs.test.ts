import { expect, it } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { contract } from '../test/backends.js';

contract('refs', (open) => {
  it('lists loose and packed branches in byte order, with remotes and upstreams', async () => {
    const repo = Repo.create({ 'a.md': 'a' }).branch('feat/é').push().branch('Zed');
    repo.git('remote', 'set-head', 'origin', 'main');
    repo.git('pack-refs', '--all');
    repo.git('branch', '--track', 'follows-local', 'main');
    repo.git('tag', 'v1');
    const sha = repo.head;

    expect(await (await open(repo)).refs()).toEqual({
      branches: [
        ...['Zed', 'feat/é', 'follows-local', 'main'].map((name) => ({ name, remote: null, sha })),
        ...['feat/é', 'main'].map((name) => ({ name, remote: 'origin', sha })),
      ],
      remotes: [{ name: 'origin', url: `${repo.home}/origin.git`, head: 'main' }],
      upstreams: new Map(['feat/é', 'main'].map((name) => [name, { remote: 'origin', name }])),
    });
  });

  it('keeps an upstream whose remote branch is gone, and drops a remote HEAD that leads nowhere', async () => {
    const repo = Repo.create({ 'a.md': 'a' }).branch('topic').push();
    repo.git('remote', 'set-head', 'origin', 'topic');
    repo.git('update-ref', '-d', 'refs/remotes/origin/topic');
    const refs = await (await open(repo)).refs();
    expect(refs.upstreams.get('topic')).toEqual({ remote: 'origin', name: 'topic' });
    expect(refs.remotes[0].head).toBeNull();
  });

  it('gives a push without -u a remote branch and no upstream', async () => {
    const repo = Repo.create({ 'a.md': 'a' }).branch('topic');
    repo.git('push', '-q', 'origin', 'topic');
    const refs = await (await open(repo)).refs();
    expect(refs.branches).toContainEqual({ name: 'topic', remote: 'origin', sha: repo.head });
    expect(refs.upstreams.has('topic')).toBe(false);
  });

  it('knows a remote with a slash in its name, and expands an alias from an included file', async () => {
    const repo = Repo.init().commit();
    repo.write({ '.git/aliases': '[url "https://example.com/"]\n\tinsteadOf = ex:\n\tinsteadOf = e\n' });
    repo.git('config', 'include.path', 'aliases');
    repo.git('remote', 'add', 'team/fork', 'ex:team/fork');
    repo.git('remote', 'set-url', '--add', 'team/fork', 'ex:mirror');
    repo.git('update-ref', 'refs/remotes/team/fork/feat/x', 'HEAD');
    const refs = await (await open(repo)).refs();
    expect(refs.remotes).toEqual([{ name: 'team/fork', url: 'https://example.com/team/fork', head: null }]);
    expect(refs.branches[1]).toEqual({ name: 'feat/x', remote: 'team/fork', sha: repo.head });
  });

  it('is empty with no commit and no remote', async () => {
    expect(await (await open(Repo.init())).refs()).toEqual({ branches: [], remotes: [], upstreams: new Map() });
  });
});
