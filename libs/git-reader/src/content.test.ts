import { expect, it } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import fs from 'node:fs';
import { contract, here, statusOf } from '../test/backends.js';
import { touch } from '../test/survey.js';

const ODD = ['-x.md', ':(top)y.md', 'a "b"\\c.md', 'line\nbreak.md', 'st*r.md', 'é 日本.md'];
const each = (names, text) => Object.fromEntries(names.map((name) => [name, text]));

contract('status', (open) => {
  it('lists staged, unstaged and untracked files, and no ignored or merely touched one', async () => {
    const repo = Repo.init().commit({ ...each(['edit', 'gone', 'moved', 'touched'], 'x'), '.gitignore': '*.log\n' });
    repo.git('mv', 'moved', 'renamed');
    repo
      .write({ edit: 'y', gone: null, 'new/deep/file': '', 'new/x.log': '', intended: 'x' })
      .git('add', '-N', 'intended');
    touch(repo, 'touched');
    expect(await statusOf(await open(repo))).toEqual(['edit', 'gone', 'intended', 'moved', 'new/deep/file', 'renamed']);
  });

  it('gives odd names as they are, before the first commit and behind a stale index.lock', async () => {
    const repo = Repo.init().write(each(ODD, 'x'));
    expect(await statusOf(await open(repo))).toEqual(ODD);
    repo.commit().write({ ...each(ODD, 'yy'), '.git/index.lock': '' });
    expect(await statusOf(await open(repo))).toEqual(ODD);
  });

  it.each(['apps/w*b', 'fresh/w*b'])('keeps to the root %s', async (root) => {
    const repo = Repo.init().commit({ 'apps/w*b/kept': 'x', 'apps/web/a': 'x' });
    repo.write({ [`${root}/docs/new`]: 'x', [`${root}2/a`]: 'x', 'apps/web/a': 'y', top: 'x' });
    const reader = await open(repo, { cwd: repo.path(root), root: 'cwd' });
    expect(reader.location.prefix).toBe(`${root}/`);
    expect(await statusOf(reader)).toEqual(['docs/new']);
  });

  it('counts a nested repository as dirt, but not a nested worktree', async () => {
    const repo = Repo.init().commit({ 'a.md': 'a' });
    repo.git('worktree', 'add', '-q', '-b', 'inner', '.trees/inner');
    Repo.init(repo.path('vendor')).commit({ 'b.md': 'b' });
    const reader = await open(repo.write({ '.trees/inner/a.md': 'edit' }));
    expect(await Promise.all((await reader.worktrees()).map(reader.status))).toEqual([['vendor'], ['a.md']]);
  });

  it('overlooks the files that git was told to overlook', async () => {
    const repo = Repo.init().commit(each(['assumed', 'assumed-gone', 'skipped', 'skipped-gone'], 'x'));
    repo.git('update-index', '--assume-unchanged', 'assumed', 'assumed-gone');
    repo.git('update-index', '--skip-worktree', 'skipped', 'skipped-gone');
    repo.write({ assumed: 'yy', skipped: 'yy', 'assumed-gone': null, 'skipped-gone': null });
    expect(await statusOf(await open(repo))).toEqual([]);
  });

  it('lists a submodule as one path once something in it changes, and opens inside it', async () => {
    const repo = Repo.init().commit();
    repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', Repo.init().commit({ a: 'a' }).dir, 'sub');
    const before = repo.commit().head;
    expect(await statusOf(await open(repo))).toEqual([]);
    const sub = new Repo(repo.path('sub')).write({ untracked: 'x' });
    expect(await statusOf(await open(repo))).toEqual(['sub']);
    expect(await (await open(sub)).worktrees()).toMatchObject([{ path: sub.dir, current: true }]);
    sub.commit();
    expect(await statusOf(await open(repo))).toEqual(['sub']);
    const after = repo.commit().head;
    expect(await (await open(repo)).diff(before, after)).toEqual([{ path: 'sub', lines: 2 }]);
  });
});

contract('diffs', (open) => {
  it('counts lines without renames, and names files outside the root', async () => {
    const repo = Repo.init().commit({
      'app/a': '1\n2\n',
      'app/old': 'x\ny\n',
      'app/kind': 'x\ny\n',
      'app/run': 'x',
      z: '',
    });
    const from = repo.head;
    repo.write({
      'app/a': '1\n3\n4',
      'app/old': null,
      'app/new': 'x\ny\n',
      'app/bin': '\0\n',
      'app/kind': null,
      z: 'x',
    });
    fs.symlinkSync('a', repo.path('app/kind'));
    fs.chmodSync(repo.path('app/run'), 0o755);
    const to = repo.commit().head;
    const reader = await open(repo, { cwd: repo.path('app'), root: 'cwd' });
    const lines = { '../z': 1, a: 3, bin: 0, kind: 3, new: 2, old: 2, run: 0 };
    expect(await reader.diff(from, to)).toEqual(Object.entries(lines).map(([path, lines]) => ({ path, lines })));
    expect(await reader.diff(to, to)).toEqual([]);
    expect((await reader.log([to], [from]))[0].paths).toEqual(Object.keys(lines));
    const added = await Promise.all(Object.keys(lines).map((path) => reader.addedLines(from, to, path)));
    expect(added).toEqual([['x'], ['3', '4'], ['\0'], ['a'], ['x', 'y'], [], []]);
  });

  it('gives added lines that look like a patch, for files with odd names', async () => {
    const repo = Repo.init().commit(each(ODD, 'kept\n'));
    const from = repo.head;
    const lines = (name) => ['++ b/x', 'diff --git', '@@ é\r', '', `index ${name.length}`];
    repo.commit({ ...Object.fromEntries(ODD.map((name) => [name, `kept\n${lines(name).join('\n')}\n`])), empty: '' });
    const [reader, to] = [await open(repo), repo.head];
    expect(await Promise.all(ODD.map((name) => reader.addedLines(from, to, name)))).toEqual(ODD.map(lines));
    for (const name of ['*.md', 'empty', '../out', '']) expect(await reader.addedLines(from, to, name)).toEqual([]);
  });
});

contract('changedSince and blobId', (open) => {
  it('agrees with git diff and the untracked files', async () => {
    const tracked = [
      'same',
      'touched',
      'committed',
      'put-back',
      'edited',
      'staged',
      'gone',
      'unindexed',
      'chmod',
      ...ODD,
    ];
    const repo = Repo.init().write({ ...each(tracked, 'old\n'), '.gitignore': 'ignored\n' });
    fs.symlinkSync('same', repo.path('link'));
    const since = repo.commit().head;
    repo.write({ link: null }).commit({ ...each(['committed', 'put-back', ...ODD], 'new\n'), 'came-and-went': 'x' });
    fs.symlinkSync('same', repo.path('link'));
    repo.write({ staged: 'newer\n' }).git('add', 'staged', 'link');
    repo.git('rm', '-q', '--cached', 'unindexed');
    repo.write({ ...each(['put-back', 'untracked', 'ignored', 'staged', ...ODD], 'old\n'), edited: 'edit\n' });
    repo.write({ gone: null, 'came-and-went': null });
    fs.chmodSync(repo.path('chmod'), 0o755);
    touch(repo, 'touched', 'put-back', ...ODD);

    const reader = await open(repo);
    const names = [...tracked, 'link', 'came-and-went', 'untracked', 'ignored', 'never', '*'];
    const changed = ['chmod', 'committed', 'edited', 'gone', 'unindexed', 'untracked'];
    expect(await reader.changedSince(since, await here(reader), names)).toEqual(changed);
    expect(await reader.changedSince(since, { commit: repo.head }, ['same', 'link', 'committed', 'never'])).toEqual([
      'committed',
      'link',
    ]);
  });

  it('rejects a commit that is not there', async () => {
    const reader = await open(Repo.init().commit());
    await expect(reader.changedSince('1'.repeat(40), await here(reader), ['a'])).rejects.toMatchObject({
      name: 'GitError',
      message: expect.stringContaining('is not in this repository'),
    });
  });

  it('hashes as git hash-object does, line-ending conversion included', async () => {
    const files = { 'a.md': 'é\r\n', 'latin.md': Buffer.from('é\r\n', 'latin1'), 'raw.bin': 'x\r\n', [ODD[3]]: 'x' };
    const repo = Repo.init().commit({ ...files, '.gitattributes': '*.md text\n', 'dir/x': '' });
    const reader = await open(repo);
    for (const place of [await here(reader), { commit: repo.head }]) {
      for (const name of Object.keys(files))
        expect(await reader.blobId(place, name)).toBe(repo.git('hash-object', name));
      for (const name of ['absent', 'dir', '../a.md']) expect(await reader.blobId(place, name)).toBeNull();
    }
  });
});
