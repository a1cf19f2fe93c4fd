import { describe, expect, it } from '@jest/globals';
import { diskState, Repo, scratchDir } from '@workflow-status/fixtures';
import fs from 'node:fs';
import { contract, openIn, readerEnv } from '../../test/backends.js';
import { conflicting, importHistory } from '../../test/histories.js';
import { countingGit, wrappedGit } from '../../test/wrapped-git.js';

/** Twenty numbered rows, with some of them replaced. */
const rows = (edits = {}) => Array.from({ length: 20 }, (_, n) => `${edits[n] ?? `row number ${n}`}\n`).join('');

function fork(base, ours, theirs, repo = Repo.init()) {
  const commits = [base, ours, theirs].map((files, time) => ({ parents: time === 0 ? [] : [0], time, files }));
  return { repo, pair: importHistory(commits, repo).shas.slice(1) };
}

const tips = (repo, ...names) => repo.git('rev-parse', ...names).split('\n');
const CLEAN = { kind: 'clean' };
const conflict = (...paths) => ({ kind: 'conflict', paths });

const CASES = [
  ['different files', { x: '1' }, { y: '1' }, CLEAN],
  ['distant rows', { a: rows({ 1: 'x' }) }, { a: rows({ 9: 'y' }) }, CLEAN],
  ['the same edit', { a: rows({ 1: 'x' }), x: '1' }, { a: rows({ 1: 'x' }) }, CLEAN],
  ['a rename and an edit', { a: null, b: rows() }, { a: rows({ 9: 'y' }) }, CLEAN],
  ['a renamed folder and a new file in it', { 'd/f': null, 'e/f': 'in a folder\n' }, { 'd/new': '1' }, CLEAN],
  ['neighbouring rows', { a: rows({ 1: 'x' }) }, { a: rows({ 2: 'y' }) }, conflict('a')],
  ['a deletion and an edit', { a: null }, { a: rows({ 2: 'y' }) }, conflict('a')],
  ['two new files of one name', { 'z/é b': '1', n: '1' }, { 'z/é b': '2', n: '2' }, conflict('n', 'z/é b')],
  ['a file in the way of a folder', { n: '1' }, { 'n/x': '2' }, conflict('n')],
  ['two renames of one file', { a: null, b: rows() }, { a: null, c: rows() }, conflict('a', 'b', 'c')],
];

contract('tryMerge', (open) => {
  it.each(CASES)('judges %s', async (_, ours, theirs, expected) => {
    const { repo, pair } = fork({ a: rows(), 'd/f': 'in a folder\n' }, ours, theirs);
    expect(await (await open(repo)).tryMerge(...pair)).toEqual(expected);
  });

  it('names paths from the root, in a worktree and in a shallow clone', async () => {
    const repo = Repo.create({ old: '' }).commit({ 'app/a': '', b: '' });
    repo.branch('topic').commit({ 'app/a': '1', b: '1' }).push();
    repo.checkout('main').commit({ 'app/a': '2', b: '2' }).push();
    for (const place of [repo.worktree('other'), repo.clone('--depth=2', '--no-single-branch')]) {
      const reader = await open(place, { cwd: place.path('app'), root: 'cwd' });
      expect(await reader.tryMerge(...tips(repo, 'main', 'topic'))).toEqual(conflict('../b', 'a'));
    }
  });

  it('adds nothing to the repository, runs none of its programs, and leaves no folder behind', async () => {
    const repo = Repo.init().commit({ a: rows(), '.gitattributes': '* merge=ours filter=ours\n' });
    repo.branch('far').commit({ a: rows({ 9: 'y' }) });
    repo
      .checkout('main')
      .branch('near')
      .commit({ a: rows({ 2: 'y' }) });
    repo.checkout('main').commit({ a: rows({ 1: 'x' }) });
    const [main, far, near] = tips(repo, 'main', 'far', 'near');
    const program = `touch ${repo.home}/ran`;
    for (const key of ['merge.ours.driver', 'filter.ours.smudge']) repo.git('config', key, program);
    repo.git('config', 'merge.renormalize', 'true');
    repo.git('config', 'merge.default', 'ours');
    const [before, TMPDIR] = [diskState(repo.home), scratchDir()];
    const reader = await open(repo, { env: readerEnv({ TMPDIR }) });
    expect(await Promise.all([reader.tryMerge(main, far), reader.tryMerge(near, main)])).toEqual([
      CLEAN,
      conflict('a'),
    ]);
    expect(diskState(repo.home)).toEqual(before);
    expect(fs.readdirSync(TMPDIR)).toEqual([]);
  });

  it('says why it cannot tell', async () => {
    const repo = conflicting();
    const [main, topic, parent] = tips(repo, 'main', 'topic', 'main^');
    const unrelated = repo.git('commit-tree', '-m', 'Root', 'main^{tree}');
    const reader = await open(repo, { env: readerEnv({ TMPDIR: repo.path('absent') }) });
    const others = [parent, topic, unrelated, '1'.repeat(40)];
    expect(await Promise.all(others.map((other) => reader.tryMerge(main, other)))).toMatchObject([
      CLEAN,
      { kind: 'unknown', cause: 'no-temporary-folder' },
      { kind: 'unknown', cause: 'no-merge-base' },
      { kind: 'unknown', cause: 'missing-object' },
    ]);
  });
});

describe('tryMerge with the git binary', () => {
  it('makes 45 merges in one process', async () => {
    const branch = (_, n) => ({ parents: [0], time: 1, files: { a: rows({ [n]: 'done' }) } });
    const base = { parents: [], time: 0, files: { a: rows() } };
    const { repo, shas } = importHistory([base, ...Array.from({ length: 10 }, branch)]);
    const git = countingGit();
    const reader = await openIn(repo, { env: git.env });
    const pairs = shas.flatMap((_, a) => shas.map((_, b) => [a, b])).filter(([a, b]) => a > 0 && a < b);
    const merges = await Promise.all(pairs.map(([a, b]) => reader.tryMerge(shas[a], shas[b])));
    expect(merges).toEqual(pairs.map(([a, b]) => (b - a === 1 ? conflict('a') : CLEAN)));
    expect(git.calls().filter((call) => call.includes('merge-tree'))).toHaveLength(1);
  });

  it("runs no merge driver of the user's own configuration", async () => {
    const repo = conflicting();
    const config = `[core]\nattributesFile = ${repo.home}/attributes\n[merge "ours"]\ndriver = true\n`;
    repo.write({ '../config': config, '../attributes': '* merge=ours\n' });
    const reader = await openIn(repo, { env: readerEnv({ GIT_CONFIG_GLOBAL: `${repo.home}/config` }) });
    expect(await reader.tryMerge(...tips(repo, 'main', 'topic'))).toEqual(conflict('a.md'));
  });

  it('merges in a SHA-256 repository', async () => {
    const { repo, pair } = fork({ a: '0' }, { a: '1' }, { a: '2' }, Repo.init(undefined, '--object-format=sha256'));
    expect(await (await openIn(repo)).tryMerge(...pair)).toEqual(conflict('a'));
  });

  it('fetches nothing in a partial clone, and loses only the merge that needs an absent file', async () => {
    const source = Repo.create({ a: rows() });
    source
      .branch('same')
      .commit({ a: rows({ 9: 'y' }) })
      .push();
    source.checkout('main').branch('apart').commit({ b: '1' }).push();
    source
      .checkout('main')
      .commit({ a: rows({ 1: 'x' }) })
      .push();
    source.git('-C', '../origin.git', 'config', 'uploadpack.allowFilter', 'true');
    const clone = source.clone('--filter=blob:none');
    const [main, ...others] = tips(source, 'main', 'same', 'apart');
    const [before, TMPDIR] = [diskState(clone.home), scratchDir()];
    const reader = await openIn(clone, { env: readerEnv({ TMPDIR }) });
    const merges = await Promise.all(others.map((other) => reader.tryMerge(main, other)));
    expect(merges).toMatchObject([{ kind: 'unknown', cause: 'missing-object' }, CLEAN]);
    expect(diskState(clone.home)).toEqual(before);
    expect(fs.readdirSync(TMPDIR)).toEqual([]);
  });

  it('says that git is too old, and rejects for any other failure', async () => {
    const [repo, TMPDIR] = [conflicting(), scratchDir()];
    async function endingWith(status) {
      const env = { ...wrappedGit(`case "$*" in *merge-tree*) exit ${status};; esac`), TMPDIR };
      return (await openIn(repo, { env })).tryMerge(...tips(repo, 'main', 'topic'));
    }
    expect(await endingWith(129)).toMatchObject({ kind: 'unknown', cause: 'git-too-old' });
    for (const status of [0, 128]) await expect(endingWith(status)).rejects.toThrow('`git merge-tree` failed');
    expect(fs.readdirSync(TMPDIR)).toEqual([]);
  });
});
