import { describe, expect, it } from '@jest/globals';
import { diskState, isolatedEnv, Repo, scratchDir } from '@workflow-status/fixtures';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { contract, describeNodegit, here, openIn, readerEnv, statusOf, textOf } from '../test/backends.js';
import { importHistory } from '../test/histories.js';
import { survey, touch } from '../test/survey.js';

const FILES = { 'docs/a.md': 'a\n', 'docs/b.md': 'b\n', 'docs/deep/c.md': 'c\n', 'src/x': 'x\n' };
const NO_GIT = readerEnv({ PATH: '/nowhere' });

function after(...commands) {
  const repo = Repo.init().commit(FILES);
  for (const command of commands) repo.git(...command.split(' '));
  return repo;
}

function partialClone() {
  const source = Repo.create(FILES).branch('topic').commit({ 'docs/a.md': 'topic\n' }).push();
  source.git('-C', '../origin.git', 'config', 'uploadpack.allowFilter', 'true');
  return source.clone('--filter=blob:none');
}

function withAttribute(attribute, content) {
  const repo = after('config filter.zip.clean rev').commit({
    'src/.gitattributes': `y ${attribute}\n`,
    'src/y': content,
  });
  touch(repo, 'src/y');
  return repo;
}

function withSubmodule(command) {
  const repo = after(`-c protocol.file.allow=always submodule add -q ${after().dir} sub`).commit();
  repo.git(...command.split(' '));
  return repo;
}

/** Each is clean, and has `docs/a.md`. */
const MISREAD = [
  ['a sparse checkout', () => after('sparse-checkout set src')],
  ['a sparse checkout', () => after('sparse-checkout set --sparse-index src')],
  ['a sparse checkout', () => after('worktree add -q ../other', '-C ../other sparse-checkout set src')],
  ['a sparse checkout', () => withSubmodule('-C sub sparse-checkout set src')],
  ['an ignored submodule', () => withSubmodule('config submodule.sub.ignore dirty').write({ 'sub/src/x': 'edit' })],
  ['diff.ignoreSubmodules', () => withSubmodule('config diff.ignoreSubmodules all').write({ 'sub/src/x': 'edit' })],
  ['SHA-256', () => Repo.init(undefined, '--object-format=sha256').commit(FILES)],
  ['a split index', () => after('update-index --split-index')],
  ['replace refs', () => after('commit --allow-empty -m x', 'replace --graft HEAD')],
  ['a partial clone', partialClone],
  ['a clean filter', () => withAttribute('filter=zip', 'abc\n')],
  ['working-tree-encoding', () => withAttribute('working-tree-encoding=UTF-16LE', Buffer.from('abc', 'utf16le'))],
  ['another ignore file', () => after().commit({ '.gitignore': '*.log\n', 'src/.gitignore': '!keep.log\n' })],
  [
    'includeIf',
    () => after('config includeIf.onbranch:main.path more').write({ '.git/more': '[remote "x"]\nurl = y' }),
  ],
  ['the author', () => after('config includeIf.onbranch:main.path more').write({ '.git/more': '[user]\nemail = a@b' })],
];

contract('opening', (open) => {
  it('names the remedy for a folder that is absent, plain, a file or the git directory', async () => {
    const repo = after();
    for (const cwd of [repo.path('absent'), scratchDir(), repo.path('src/x'), repo.path('.git')]) {
      await expect(open(repo, { cwd })).rejects.toMatchObject({
        code: 'not-a-repository',
        message: expect.stringContaining('git init'),
      });
    }
  });

  it('finds the work tree that core.worktree names, and the enclosing one past a stray .git folder', async () => {
    const repo = after().write({ 'docs/.git/note': '' });
    expect((await open(repo, { cwd: repo.path('docs') })).location.top).toBe(repo.dir);
    repo.git('config', 'core.worktree', repo.home);
    expect((await open(repo)).location.top).toBe(repo.home);
  });

  it('gives real paths for a folder reached through a link', async () => {
    const repo = after();
    fs.symlinkSync(repo.path('docs'), `${repo.home}/link`);
    const { location } = await open(repo, { cwd: `${repo.home}/link`, root: 'cwd' });
    expect(location).toMatchObject({ root: repo.path('docs'), top: repo.dir, prefix: 'docs/' });
  });
});

describe('auto', () => {
  it.each(MISREAD)('reads a repository with %s through the binary (%#)', async (_, build) => {
    const reader = await openIn(build(), { prefer: 'nodegit' });
    expect(reader.backend).toBe('binary');
    expect(await statusOf(reader)).toEqual([]);
    expect(await textOf(reader.files(await here(reader)), 'docs/a.md')).toBe('a\n');
  });

  it('answers everything in a SHA-256 repository', async () => {
    const repo = Repo.init(undefined, '--object-format=sha256').commit(FILES);
    const first = repo.head;
    repo.branch('topic').commit({ 'docs/a.md': 'a\nmore\n', 'new/n': '' });
    const { onBranches } = await survey(await openIn(repo));
    expect(onBranches[0].last.sha).toBe(first);
    expect(onBranches[1]).toMatchObject({ base: first, added: ['more'], log: [{ paths: ['docs/a.md', 'new/n'] }] });
  });

  it.each(['--no-sparse-index', '--sparse-index'])('tells left-out files from deleted ones with %s', async (flag) => {
    const repo = after(`sparse-checkout set ${flag} docs/other`).write({ 'docs/b.md': null, 'docs/new.md': '' });
    touch(repo, 'docs/a.md');
    const before = diskState(repo.home);
    const reader = await openIn(repo);
    const place = await here(reader);
    const files = reader.files(place);
    expect((await files.list('docs')).map((entry) => entry.name)).toEqual(['a.md', 'deep', 'new.md']);
    expect([await textOf(files, 'docs/deep/c.md'), await textOf(files, 'docs/b.md')]).toEqual(['c\n', 'absent']);
    expect(await reader.blobId(place, 'src/x')).toBe(repo.git('rev-parse', 'HEAD:src/x'));
    expect(await reader.changedSince(repo.head, place, Object.keys(FILES))).toEqual(['docs/b.md']);
    expect(diskState(repo.home)).toEqual(before);
  });

  it("passes on git's own words about a broken repository", async () => {
    const reader = await openIn(after().write({ '.git/index': 'broken' }));
    await expect(statusOf(reader)).rejects.toMatchObject({ code: 'failed', message: expect.stringContaining('index') });
  });

  it('asks for git when neither back end will do', async () => {
    await expect(openIn(after('sparse-checkout set src'), { env: NO_GIT })).rejects.toMatchObject({
      code: 'git-missing',
      message: expect.stringMatching(/^There is no `git` on the PATH, and nodegit .*\. Install git\.$/),
    });
  });

  it('does without the addon, and says how to get it when it is asked for by name', () => {
    const installed = scratchDir();
    fs.cpSync(new URL('../dist', import.meta.url), installed, { recursive: true });
    fs.writeFileSync(`${installed}/package.json`, '{"type":"module"}');
    const input = `import { openRepository } from '${installed}/index.js';
      console.log((await openRepository({ cwd: '.', prefer: 'nodegit' })).backend);
      await openRepository({ cwd: '.', backend: 'nodegit' }).catch((error) => console.log(error.code, error.message));`;
    const options = { cwd: after().dir, env: isolatedEnv(), input, encoding: 'utf8' };
    expect(execFileSync(process.execPath, ['--input-type=module'], options)).toMatch(
      /^binary\nbackend-unusable nodegit is not installed\. Use the `binary` back end, .*npm run nodegit/,
    );
  });
});

describeNodegit('nodegit', () => {
  it('is what auto picks when preferred, or when there is no git', async () => {
    const repo = after('config filter.lfs.clean unused').commit({ '.gitignore': '*.log\n!keep.log\n' });
    expect((await openIn(repo)).backend).toBe('binary');
    expect((await openIn(repo, { prefer: 'nodegit' })).backend).toBe('nodegit');
    expect(await survey(await openIn(repo, { env: NO_GIT }))).toEqual(await survey(await openIn(repo)));
  });

  it('is passed over in a large repository, from any folder of any worktree, unless there is no git', async () => {
    const files = Object.fromEntries(Array.from({ length: 10_000 }, (_, n) => [`many/${n % 100}/${n}`, `${n}`]));
    const { repo } = importHistory([{ parents: [], time: 0, files }], Repo.init().commit(FILES));
    const backendOf = async (options) => (await openIn(repo, { prefer: 'nodegit', ...options })).backend;
    expect(await backendOf({})).toBe('binary');
    expect(await backendOf({ cwd: repo.worktree('topic').path('docs') })).toBe('binary');
    expect(await backendOf({ env: NO_GIT })).toBe('nodegit');
  });

  it.each(MISREAD)('refuses %s, and says how to go on (%#)', async (why, build) => {
    await expect(openIn(build(), { backend: 'nodegit' })).rejects.toMatchObject({
      code: 'backend-unusable',
      message: expect.stringMatching(new RegExp(`${why}.*Use the \`auto\` or \`binary\` back end`)),
    });
  });

  it('gives way to the binary when the environment selects settings that libgit2 would not see', async () => {
    const home = new Repo(scratchDir()).write({
      'git/ignore': '*.odd\n',
      config: '[core]\nexcludesFile = ~/git/ignore',
    });
    const repo = after().write({ 'a.odd': '' });
    for (const extra of [
      { HOME: scratchDir(), XDG_CONFIG_HOME: home.dir },
      { HOME: home.dir, GIT_CONFIG_GLOBAL: home.path('config') },
      { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'core.excludesFile', GIT_CONFIG_VALUE_0: home.path('git/ignore') },
      { GIT_CONFIG_PARAMETERS: `'core.excludesFile=${home.path('git/ignore')}'` },
    ]) {
      const reader = await openIn(repo, { prefer: 'nodegit', env: readerEnv(extra) });
      expect([reader.backend, await statusOf(reader)]).toEqual(['binary', []]);
    }
  });
});
