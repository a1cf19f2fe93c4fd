import { expect, it } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { contract, openIn } from '../../test/backends.js';
import { importHistory } from '../../test/histories.js';
import { countingGit, wrappedGit } from '../../test/wrapped-git.js';

/** Commit `n` of 900 changes a file in the folder of unit `n % 300`. */
function longHistory() {
  const commit = (_, n) => ({
    branch: 'main',
    parents: n === 0 ? [] : [n - 1],
    time: n,
    files: { [`docs/${n % 300}/${n}.md`]: 'x' },
  });
  return importHistory(Array.from({ length: 900 }, commit));
}

const UNITS = Array.from({ length: 300 }, (_, n) => n);
const idsOf = (commits) => commits.map(({ sha }) => sha);

async function expectEveryFolder(reader, shas) {
  const last = await Promise.all(UNITS.map((n) => reader.lastCommitTouching(shas[899], [`docs/${n}/`])));
  expect(idsOf(last)).toEqual(shas.slice(600));
  const all = await Promise.all(UNITS.map((n) => reader.commitsTouching(shas[899], [`docs/${n}`], 2 + (n % 3))));
  expect(all.map(idsOf)).toEqual(UNITS.map((n) => [shas[600 + n], shas[300 + n], shas[n]].slice(0, 2 + (n % 3))));
}

contract('what commits changed', (open) => {
  it('commitsTouching goes no further than its reach', async () => {
    const { repo, shas } = longHistory();
    const reader = await open(repo);
    const reaches = [{ since: shas[300] }, { since: shas[299] }, { since: shas[899] }, { depth: 599 }, { depth: 600 }];
    const found = await Promise.all(reaches.map((reach) => reader.commitsTouching(shas[899], ['docs/0'], 9, reach)));
    expect(found.map(({ length }) => length)).toEqual([1, 2, 0, 1, 2]);
  });

  it('commitsTouching follows first parents, and counts what a merge brought in', async () => {
    const { repo, shas } = importHistory([
      { parents: [], time: 0, files: { 'd/a': '0', 'd/b': '0' } },
      { parents: [0], time: 1, files: { 'd/a': '1' } },
      { parents: [0], time: 2, files: { other: '' } },
      { parents: [2, 1], time: 3, files: { 'd/a': '1' } },
      { parents: [3], time: 4, files: { 'd/b': null } },
    ]);
    const reader = await open(repo);
    const touching = async (paths, limit = 9, tip = 4) =>
      (await reader.commitsTouching(shas[tip], paths, limit)).map(({ sha }) => shas.indexOf(sha));
    expect(
      await Promise.all([touching(['d/a']), touching(['d', 'd/b']), touching(['d'], 1), touching(['d'], 9, 1)]),
    ).toEqual([[3, 0], [4, 3, 0], [4], [1, 0]]);
    expect(await Promise.all([touching(['d/*']), touching([]), touching(['d'], 0)])).toEqual([[], [], []]);
  });

  it('answers for 300 folders at once', async () => {
    const { repo, shas } = longHistory();
    await expectEveryFolder(await open(repo), shas);
  });

  it('changedPaths gives the paths of diff', async () => {
    const repo = Repo.init().commit({ 'app/a': '1', 'app/b': '1', 'app/same': '', out: '1' });
    const from = repo.head;
    repo.write({ 'app/b': null }).commit({ 'app/a': '2', 'app/b/é': '', out: null });
    const reader = await open(repo, { cwd: repo.path('app'), root: 'cwd' });
    const paths = ['../out', 'a', 'b', 'b/é'];
    expect(await reader.changedPaths(from, repo.head)).toEqual(paths);
    expect((await reader.diff(from, repo.head)).map(({ path }) => path)).toEqual(paths);
  });
});

it('300 folders cost a handful of processes', async () => {
  const [{ repo, shas }, git] = [longHistory(), countingGit()];
  await expectEveryFolder(await openIn(repo, { env: git.env }), shas);
  expect(git.calls().length).toBeLessThan(12);
});

it('commitsTouching goes commit by commit when git cannot skip ahead', async () => {
  const { repo, shas } = longHistory();
  const reader = await openIn(repo, { env: wrappedGit('case "$*" in *--first-parent*) exit 1;; esac') });
  expect(idsOf(await reader.commitsTouching(shas[899], ['docs/7'], 9))).toEqual([shas[607], shas[307], shas[7]]);
});
