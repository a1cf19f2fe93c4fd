import { describe, expect, it } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { contract, here, openIn, readerEnv, statusOf, textOf } from '../test/backends.js';
import { conflicting } from '../test/histories.js';

contract('worktrees', (open, backend) => {
  const current = async (repo) => (await here(await open(repo))).worktree;

  it('says when a lock was written', async () => {
    const repo = Repo.init().commit();
    repo.git('worktree', 'lock', repo.worktree('topic').dir);
    fs.utimesSync(repo.path('.git/worktrees/topic/locked'), 1e9, 1e9);
    expect(await (await open(repo)).worktrees()).toMatchObject([{ lockedAt: null }, { lock: '', lockedAt: 1e12 }]);
  });

  it('says which commit a half-done merge is merging', async () => {
    const repo = conflicting();
    expect(() => repo.git('merge', 'main')).toThrow();
    const mergeHeads = [repo.git('rev-parse', 'main')];
    expect(await (await open(repo)).worktrees()).toMatchObject([{ operation: 'merge', mergeHeads }]);
  });

  it('lists the current one first, then the others by path', async () => {
    const repo = Repo.init().commit();
    const [z, a] = [repo.worktree('z'), repo.worktree('a').commit()];
    const plain = {
      current: false,
      present: true,
      broken: false,
      lock: null,
      lockedAt: null,
      mergeHeads: [],
      detached: false,
      head: repo.head,
      operation: null,
    };
    const gitDir = repo.path('.git');
    expect(await (await open(z)).worktrees()).toEqual([
      { ...plain, path: z.dir, gitDir: `${gitDir}/worktrees/z`, branch: 'z', current: true },
      { ...plain, path: a.dir, gitDir: `${gitDir}/worktrees/a`, branch: 'a', head: a.head },
      { ...plain, path: repo.dir, gitDir, branch: 'main' },
    ]);
  });

  it('describes an unborn branch and a detached HEAD', async () => {
    const repo = Repo.init();
    expect(await current(repo)).toMatchObject({ branch: 'main', detached: false, head: null });
    repo.commit().git('switch', '-q', '--detach');
    expect(await current(repo)).toMatchObject({ branch: null, detached: true, head: repo.head });
  });

  it('keeps a worktree whose folder is gone, with nothing in it', async () => {
    const repo = Repo.init().commit({ 'a.md': 'a' });
    fs.rmSync(repo.worktree('gone').dir, { recursive: true });
    const reader = await open(repo);
    const [, worktree] = await reader.worktrees();
    expect(worktree).toMatchObject({ branch: 'gone', present: false, broken: false, head: repo.head });
    expect(await reader.status(worktree)).toEqual([]);
    expect(await textOf(reader.files({ worktree }), 'a.md')).toBe('absent');
  });

  it('gives the reason of a lock', async () => {
    const repo = Repo.init().commit();
    repo.git('worktree', 'lock', repo.worktree('a').dir);
    repo.git('worktree', 'lock', '--reason', 'agent é (pid 12)', repo.worktree('b').dir);
    expect((await (await open(repo)).worktrees()).map(({ lock }) => lock)).toEqual([null, '', 'agent é (pid 12)']);
  });

  it.each([
    ['leads nowhere', () => 'gitdir: /nowhere/.git/worktrees/stale\n'],
    ['leads to another worktree', (repo) => `gitdir: ${repo.path('.git/worktrees/well')}\n`],
    ['is empty', () => ''],
    ['is gone', () => null],
  ])('calls a worktree broken when its link %s, until it is repaired', async (_, link) => {
    const repo = Repo.init().commit({ 'a.md': 'a' });
    repo.worktree('well').write({ 'b.md': '' });
    repo.worktree('stale').write({ '.git': link(repo), 'c.md': '' });
    const reader = await open(repo);
    const [, stale, well] = await reader.worktrees();
    expect(stale).toMatchObject({ branch: 'stale', head: repo.head, present: false, broken: true });
    expect(await Promise.all([reader.status(stale), reader.status(well)])).toEqual([[], ['b.md']]);
    expect(await reader.hasMoved()).toBe(false);
    repo.git('worktree', 'repair');
    expect((await (await open(repo)).worktrees())[1]).toMatchObject({ present: true, broken: false });
  });

  it('does not take a broken worktree for dirt of the one that it lies in', async () => {
    const repo = Repo.init().commit({ 'a.md': 'a' });
    repo.git('worktree', 'add', '-q', 'agents/one');
    repo.write({ 'agents/one/.git': 'gitdir: /nowhere\n', 'agents/one.md': '' });
    expect(await statusOf(await open(repo))).toEqual(['agents/one.md']);
  });

  it('names the repair in a worktree whose repository has moved', async () => {
    const repo = Repo.init().commit();
    const other = repo.worktree('other');
    fs.renameSync(repo.dir, `${repo.dir}-moved`);
    await expect(open(other)).rejects.toThrow('git worktree repair');
  });

  it('takes a worktree that is half created for neither present nor broken', async () => {
    const repo = Repo.init().commit();
    const other = repo.worktree('new');
    const admin = new Repo(repo.path('.git/worktrees/new'));
    admin.write({ locked: 'initializing\n', HEAD: `${'0'.repeat(40)}\n`, index: null });
    for (const link of [other.read('.git'), null]) {
      other.write({ '.git': link });
      const [, worktree] = await (await open(repo)).worktrees();
      expect(worktree).toMatchObject({ present: false, broken: false, head: null, lock: 'initializing' });
    }
  });

  it('reads 40 worktrees with 128 descriptors, and says why it cannot with none', () => {
    const repo = Repo.init().commit({ 'a.md': 'a' });
    for (let n = 1; n < 40; n++) repo.worktree(`w${n}`).write({ 'a.md': 'dirty' });
    const input = `import fs from 'node:fs';
      import { openRepository, runGit } from '${new URL('../dist/index.js', import.meta.url)}';
      const git = await openRepository({ cwd: '.', backend: '${backend}' });
      const ask = (worktree) => Promise.all([git.status(worktree), git.blobId({ worktree }, 'a.md')]);
      const answers = await Promise.all((await git.worktrees()).map(ask));
      console.log(answers.filter(([dirty]) => dirty.length > 0).length);
      try { for (;;) fs.openSync('a.md'); } catch {}
      await runGit(['status'], { cwd: '.', env: process.env }).catch((error) => console.log(error.message));`;
    const script = `ulimit -n 128 && exec "${process.execPath}" --input-type=module`;
    expect(execFileSync('sh', ['-c', script], { cwd: repo.dir, env: readerEnv(), input, encoding: 'utf8' })).toBe(
      '39\ngit could not be started: too many files are open. Raise `ulimit -n`.\n',
    );
  });

  it.each(['bare.git', 'project/.git'])('leaves out the bare parent %s', async (name) => {
    const source = Repo.init().commit({ 'a.md': 'a' });
    const bare = new Repo(`${source.home}/${name}`, source.home);
    source.git('clone', '-q', '--bare', '.', bare.dir);
    const [one, two] = [bare.worktree('one'), bare.worktree('two')];
    const reader = await open(one.write({ 'b.md': 'b' }));
    expect((await reader.worktrees()).map((worktree) => worktree.path)).toEqual([one.dir, two.dir]);
    expect(await statusOf(reader)).toEqual(['b.md']);
    await expect(open(bare)).rejects.toMatchObject({ code: 'not-a-repository' });
  });

  it('finds a top with spaces, accents and a line break in its name', async () => {
    const repo = Repo.init(`${Repo.init().home}/my é\nrepo`).commit({ 'docs/a.md': 'a' });
    const reader = await open(repo, { cwd: repo.path('docs') });
    const [top, gitDir] = [repo.dir, repo.path('.git')];
    expect(reader.location).toEqual({ root: top, top, prefix: '', gitDir, commonDir: gitDir, shallow: false });
  });

  it.each([
    ['merge', ['merge', 'main'], false],
    ['rebase', ['rebase', 'main'], true],
    ['rebase', ['rebase', '--apply', 'main'], true],
    ['cherry-pick', ['cherry-pick', 'main'], false],
    ['revert', ['revert', 'HEAD~'], false],
  ])('sees a %s stopped by git %j', async (operation, args, detached) => {
    const repo = conflicting();
    expect(() => repo.git(...args)).toThrow();
    const reader = await open(repo);
    const place = await here(reader);
    expect(place.worktree).toMatchObject({ operation, branch: 'topic', detached, head: repo.head });
    expect(await statusOf(reader)).toEqual(['a.md']);
    expect(await reader.changedSince(repo.head, place, ['a.md'])).toEqual(['a.md']);
  });

  it('sees a series of picks between two of its commits', async () => {
    const repo = conflicting();
    expect(() => repo.git('cherry-pick', 'main~', 'main')).toThrow();
    expect(await current(repo.commit({ 'a.md': 'resolved\n' }))).toMatchObject({ operation: 'cherry-pick' });
  });

  it('counts a stopped git am as a rebase', async () => {
    const repo = conflicting();
    expect(() => repo.git('am', repo.git('format-patch', '-1', '-o', repo.home, 'main'))).toThrow();
    expect(await current(repo)).toMatchObject({ operation: 'rebase', branch: 'topic', detached: false });
  });

  it('knows the branch that a bisect in another worktree will return to', async () => {
    const repo = conflicting();
    repo.worktree('hunt').git('bisect', 'start', 'HEAD', 'HEAD~2');
    const [first, second] = await (await open(repo)).worktrees();
    expect(first.operation).toBeNull();
    expect(second).toMatchObject({ operation: 'bisect', branch: 'hunt', detached: true });
  });
});

const knowsReftable = spawnSync('git', ['init', '-h'], { encoding: 'utf8' }).stdout.includes('ref-format');

(knowsReftable ? describe : describe.skip)('with reftable, which git has had since 2.45', () => {
  it('asks git for what is no longer in files', async () => {
    const repo = Repo.init(undefined, '--ref-format=reftable').commit({ a: '1' }).commit({ a: '2' }).commit({ a: '3' });
    const other = repo.worktree('other');
    other.git('switch', '-q', '--detach');
    expect(() => repo.git('revert', 'HEAD~')).toThrow();
    const reader = await openIn(repo, { prefer: 'nodegit' });
    expect(await reader.worktrees()).toMatchObject([
      { branch: 'main', head: repo.head, operation: 'revert' },
      { branch: null, head: repo.head, detached: true, operation: null },
    ]);
  });
});
