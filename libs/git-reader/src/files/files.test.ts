import { afterEach, describe, expect, it, jest } from '@jest/globals';
import { Repo, scratchDir } from '@workflow-status/fixtures';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { contract, here, readerEnv, textOf } from '../../test/backends.js';
import { directoryFiles, MAX_DOCUMENT_BYTES, readRegularFile } from '../index.js';

function withLinks() {
  const repo = Repo.init().write({
    'app/docs/a.md': 'a',
    'app/docs/é\n.md': 'odd',
    'app/empty': '',
    'common/s.md': 's',
  });
  fs.writeFileSync(`${repo.home}/secret`, 'secret');
  const links = {
    near: 'docs/a.md',
    chain: './near',
    folder: '../common/',
    through: 'folder/../app/docs/a.md',
    dangling: 'nothing',
    loop: 'loop',
    up: '../../secret',
    'up-dangling': '../../nothing',
    'up-folder': '../..',
    absolute: `${repo.home}/secret`,
    config: '../.git/config',
  };
  for (const [name, target] of Object.entries(links)) fs.symlinkSync(target, repo.path(`app/${name}`));
  return repo.commit();
}

/** Makes the system find these names in any capitals, as macOS and Windows do. */
function ignoreCaseOf(...names) {
  const respell = (file) => names.reduce((path, name) => path.replace(new RegExp(`/${name}`, 'i'), `/${name}`), file);
  for (const call of ['lstatSync', 'openSync', 'readdirSync']) {
    const real = fs[call];
    jest.spyOn(fs, call).mockImplementation((file, ...rest) => real(respell(file), ...rest));
  }
}

afterEach(() => void jest.restoreAllMocks());

contract('files', (open, backend) => {
  describe.each(['worktree', 'commit'])('of a %s', (kind) => {
    async function filesOf(repo, cwd = repo.dir) {
      const reader = await open(repo, { cwd, root: 'cwd' });
      return reader.files(kind === 'commit' ? { commit: repo.head } : await here(reader));
    }

    it('reads what is inside the repository and nothing else', async () => {
      const repo = withLinks();
      const files = await filesOf(repo, repo.path('app'));
      const expected = {
        'docs/a.md': 'a',
        './docs//a.md': 'a',
        'docs/é\n.md': 'odd',
        empty: '',
        chain: 'a',
        through: 'a',
        'folder/s.md': 's',
        docs: 'not-a-file',
        '': 'not-a-file',
        'docs/*.md': 'absent',
        'docs/a.md/x': 'absent',
        dangling: 'absent',
        loop: 'io',
        up: 'outside-root',
        'up-dangling': 'outside-root',
        'up-folder/secret': 'outside-root',
        absolute: 'outside-root',
        config: 'outside-root',
        '../common/s.md': 'outside-root',
        [`${repo.home}/secret`]: 'outside-root',
      };
      const read = Object.keys(expected).map(async (name) => [name, await textOf(files, name)]);
      expect(Object.fromEntries(await Promise.all(read))).toEqual(expected);
      expect(await files.read('near')).toMatchObject({ symlink: true });
      expect(await files.read('folder/s.md')).toMatchObject({ symlink: false });
    });

    it('needs the exact capitals of a name, even on a disk that ignores case', async () => {
      const files = await filesOf(Repo.init().commit({ 'Roadmap.md': 'plan', 'Specs/a.md': 'a' }));
      ignoreCaseOf('Roadmap.md', 'Specs');
      const texts = ['ROADMAP.md', 'Roadmap.md', 'specs/a.md', 'Specs/a.md'].map((name) => textOf(files, name));
      expect(await Promise.all(texts)).toEqual(['absent', 'plan', 'absent', 'a']);
      expect(await files.list('specs')).toEqual([]);
    });

    it('says where a path really leads', async () => {
      const repo = withLinks();
      fs.symlinkSync(repo.path('common'), repo.path('app/absolute-inside'));
      const reader = await open(repo.commit(), { cwd: repo.path('app'), root: 'cwd' });
      const place = kind === 'commit' ? { commit: repo.head } : await here(reader);
      const expected = {
        './docs/a.md': 'docs/a.md',
        chain: 'docs/a.md',
        through: 'docs/a.md',
        folder: '../common',
        'folder/s.md': '../common/s.md',
        'absolute-inside/s.md': '../common/s.md',
        '': '',
        nothing: null,
        dangling: null,
        loop: null,
        up: null,
        absolute: null,
        config: null,
      };
      const real = Object.keys(expected).map(async (name) => [name, await reader.realPath(place, name)]);
      expect(Object.fromEntries(await Promise.all(real))).toEqual(expected);
    });

    it('lists a folder, with links as what they point to', async () => {
      const files = await filesOf(withLinks());
      const entries = await files.list('app/');
      const named = (type) => entries.filter((entry) => entry.type === type).map((entry) => entry.name);
      expect(named('file')).toEqual(['chain', 'empty', 'near', 'through']);
      expect(named('directory')).toEqual(['docs', 'folder']);
      expect(named('other')).toEqual(['absolute', 'config', 'dangling', 'loop', 'up', 'up-dangling', 'up-folder']);
      expect((await files.list('')).map((entry) => entry.name)).toEqual(['app', 'common']);
      expect(await files.list('app/folder')).toEqual([{ name: 's.md', type: 'file' }]);
      for (const dir of ['nothing', 'app/empty', 'app/up-folder', '..', '.git'])
        expect(await files.list(dir)).toEqual([]);
    });

    it('reads many files as it reads one, before and after their folder is listed', async () => {
      const repo = withLinks().commit({ 'app/big': 'x'.repeat(70_000) });
      const files = await filesOf(repo, repo.path('app'));
      const names = ['docs/a.md', 'big', 'empty', 'near', 'up', 'docs', 'nothing', '/empty', 'folder/s.md'];
      const oneByOne = await Promise.all(names.map((name) => files.read(name)));
      expect(await files.readAll(names)).toEqual(oneByOne);
      await Promise.all(['', 'docs', 'folder'].map(files.list));
      expect(await files.readAll(names)).toEqual(oneByOne);
      expect(await files.readAll(['docs/a.md', 'empty'], 0)).toMatchObject([{ reason: 'too-large' }, { kind: 'file' }]);
      expect((await files.list('up-folder')).unreadable).toMatchObject({ reason: 'outside-root' });
      expect((await files.list('nothing')).unreadable).toBeUndefined();
    });

    it('refuses a file over the limit by name, and goes on to the next', async () => {
      const big = 'x'.repeat(300_000);
      const files = await filesOf(
        Repo.init().commit({ huge: Buffer.alloc(MAX_DOCUMENT_BYTES + 1), big, small: 'abc' }),
      );
      const reads = [files.read('huge'), textOf(files, 'big'), textOf(files, 'small', 2), textOf(files, 'small', 3)];
      expect(await Promise.all(reads)).toEqual([
        { kind: 'unreadable', reason: 'too-large', detail: 'it has 16777217 bytes, over the limit of 16 MiB' },
        big,
        'too-large',
        'abc',
      ]);
    });
  });

  it('does not block on a pipe where a file was', async () => {
    const repo = Repo.init().commit({ 'a.md': 'a' }).write({ 'a.md': null });
    execFileSync('mkfifo', [repo.path('a.md')]);
    const reader = await open(repo);
    const place = await here(reader);
    expect(await textOf(reader.files(place), 'a.md')).toBe('not-a-file');
    expect(await reader.blobId(place, 'a.md')).toBeNull();
    expect(await reader.changedSince(repo.head, place, ['a.md'])).toEqual(['a.md']);
  });

  it('does not follow a link that took the place of a listed file', async () => {
    const repo = withLinks();
    const reader = await open(repo);
    const files = reader.files(await here(reader));
    await files.list('app');
    fs.renameSync(repo.path('app/up'), repo.path('app/empty'));
    expect(await textOf(files, 'app/empty')).toBe('outside-root');
  });

  it('loses only a folder that it may not enter, and tells that from an absent one', () => {
    const repo = Repo.init().commit({ 'shut/a.md': 'a', 'shut/in/b.md': 'b', 'open/a.md': 'a' });
    repo.write({ 'open/a.md': 'dirty' });
    const input = `import { openRepository } from '${new URL('../../dist/index.js', import.meta.url)}';
      const git = await openRepository({ cwd: '.', backend: '${backend}' });
      const [worktree] = await git.worktrees();
      const files = git.files({ worktree });
      const lists = await Promise.all(['shut', 'shut/in', 'nothing'].map(files.list));
      const reads = await files.readAll(['shut/a.md', 'shut/in/b.md', 'open/a.md']);
      const answers = [lists.map((list) => list.unreadable?.detail), reads.map(({ kind }) => kind)];
      console.log(JSON.stringify([...answers, await git.status(worktree)]));`;
    // Without these two capabilities, permissions bind root too.
    const asUser = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search'] : [];
    const [command, ...args] = [...asUser, process.execPath, '--input-type=module'];
    fs.chmodSync(repo.path('shut'), 0);
    try {
      const denied = 'permission to read it is denied';
      expect(JSON.parse(execFileSync(command, args, { cwd: repo.dir, env: readerEnv(), input }))).toEqual([
        [denied, denied, null],
        ['unreadable', 'unreadable', 'file'],
        ['open/a.md'],
      ]);
    } finally {
      fs.chmodSync(repo.path('shut'), 0o755);
    }
  });

  it('does not pass off a commit that is not there as an empty one', async () => {
    const files = (await open(Repo.init())).files({ commit: '1'.repeat(40) });
    expect(await textOf(files, 'a.md')).toBe('io');
    await expect(files.list('')).rejects.toMatchObject({ name: 'GitError' });
  });
});

describe('without git', () => {
  it('directoryFiles keeps to its folder', async () => {
    const files = directoryFiles(withLinks().path('app'));
    expect(await textOf(files, 'near')).toBe('a');
    expect(await textOf(files, 'folder/s.md')).toBe('outside-root');
    expect(await directoryFiles(`${scratchDir()}/nothing`).list('')).toEqual([]);
  });

  it('readRegularFile follows any link, and opens nothing but a file', () => {
    const repo = withLinks();
    execFileSync('mkfifo', [repo.path('pipe')]);
    expect(readRegularFile(repo.path('app/up'), 6)).toEqual({
      kind: 'file',
      bytes: Buffer.from('secret'),
      symlink: true,
    });
    expect(readRegularFile(repo.path('app/up'), 5)).toMatchObject({ reason: 'too-large' });
    expect(readRegularFile(repo.path('app/dangling'), 5)).toEqual({ kind: 'absent' });
    for (const file of [repo.path('pipe'), '/dev/zero', repo.dir]) {
      expect(readRegularFile(file, 5)).toMatchObject({ reason: 'not-a-file' });
    }
  });
});
