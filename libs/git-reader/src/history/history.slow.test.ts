import { expect, it } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import fc from 'fast-check';
import { contract } from '../../test/backends.js';
import { importHistory } from '../../test/histories.js';

const PATHS = ['a', 'd/a', 'd/b', 'd/e/a', 'f', 'f/a'];
const SIZE = 24;
const index = fc.nat(SIZE - 1);

/** Few files and few contents, so that merges often match one of their parents. */
const histories = fc.record({
  clock: fc.constantFrom('steady', 'stopped', 'wrong'),
  steps: fc.array(
    fc.record({
      back: fc.oneof({ arbitrary: fc.array(fc.nat(4), { minLength: 1, maxLength: 3 }), weight: 15 }, fc.constant([])),
      skew: fc.nat(100),
      files: fc.dictionary(fc.constantFrom(...PATHS), fc.constantFrom('1', '2', null), { maxKeys: 2 }),
    }),
    { minLength: SIZE, maxLength: SIZE },
  ),
  questions: fc.array(fc.tuple(index, index, fc.subarray([...PATHS, 'd', 'd/e'], { minLength: 1, maxLength: 2 })), {
    minLength: 12,
    maxLength: 12,
  }),
});

function build({ clock, steps }) {
  const commits = steps.map(({ back, skew, files }, n) => ({
    parents: [...new Set(back.map((distance) => n - 1 - distance))].filter((parent) => parent >= 0),
    time: { steady: n, stopped: 0, wrong: skew }[clock],
    files,
  }));
  const ancestors = [];
  for (const [n, { parents }] of commits.entries())
    ancestors[n] = new Set([n, ...parents.flatMap((p) => [...ancestors[p]])]);
  return { ancestors, ...importHistory(commits) };
}

const lines = (output) => output.split('\n').filter(Boolean);

contract('history', (open) => {
  it('answers as git does on generated histories with merges, several roots and wrong clocks', async () => {
    const property = fc.asyncProperty(histories, async (history) => {
      const { repo, shas, ancestors } = build(history);
      const reader = await open(repo);
      const check = async ([m, n, paths]) => {
        const [a, b] = [shas[m], shas[n]];
        const [last, isAncestor, base, log] = await Promise.all([
          reader.lastCommitTouching(a, paths),
          reader.isAncestor(a, b),
          reader.mergeBase(a, b),
          reader.log([a], [b]),
        ]);
        expect(last?.sha ?? '').toBe(repo.git('log', '-1', '--format=%H', a, '--', ...paths));
        expect(isAncestor).toBe(ancestors[n].has(m));
        const common = [...ancestors[m]].filter((commit) => ancestors[n].has(commit));
        const best = common.filter((one) => !common.some((other) => other !== one && ancestors[other].has(one)));
        expect(best.length > 0 ? best.map((commit) => shas[commit]) : [null]).toContain(base);

        const logged = log.map((entry) => entry.sha);
        const only = [...ancestors[m]].filter((commit) => !ancestors[n].has(commit)).map((commit) => shas[commit]);
        expect(logged.toSorted()).toEqual(only.sort());
        log.forEach((entry, at) => entry.parents.forEach((parent) => expect(logged.indexOf(parent)).toBeLessThan(at)));
        const changed = lines(repo.git('diff-tree', '--root', '-r', '-c', '--name-only', '--no-commit-id', a));
        if (log.length > 0) expect(log.at(-1).paths).toEqual(changed.sort());
      };
      await Promise.all(history.questions.map(check));
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 12), endOnFailure: true });
  });

  it('walks a history of several pages', async () => {
    const step = (_, n) => ({
      branch: 'main',
      parents: n ? [n - 1] : [],
      time: n,
      files: { [`d/${n < 9 ? n : 'x'}`]: `${n}` },
    });
    const side = { parents: [3], time: 4, files: { side: '' } };
    const { repo, shas } = importHistory([...Array.from({ length: 1500 }, step), side]);
    const [reader, tip, old] = [await open(repo), shas[1499], shas[1500]];
    const found = await Promise.all(['d/2', 'd/x', 'never'].map((path) => reader.lastCommitTouching(tip, [path])));
    expect(found.map((commit) => commit?.sha)).toEqual([shas[2], tip, undefined]);
    expect(await (await open(repo)).mergeBase(old, tip)).toBe(shas[3]);
    expect(await (await open(repo)).reachable([old], [tip])).toEqual(new Set([old]));
    expect((await reader.reachable([tip], [old])).size).toBe(1496);
  });

  it('takes paths literally', async () => {
    const repo = Repo.init().commit({ '*.md': '', '--all': '' });
    const [first, tip] = [repo.head, repo.commit({ 'a.md': '' }).head];
    const reader = await open(repo);
    const last = async (path) => (await reader.lastCommitTouching(tip, [path]))?.sha;
    expect(await Promise.all(['*.md', '--all', ':/', '../x', '.'].map(last))).toEqual([
      first,
      first,
      undefined,
      undefined,
      tip,
    ]);
  });

  it('finds a commit by id, abbreviation, branch or tag, and by nothing else', async () => {
    const repo = Repo.init().commit({ 'a.md': 'a' });
    const parent = repo.head;
    const dates = { GIT_AUTHOR_DATE: '2026-01-02T23:04:05-03:30', GIT_COMMITTER_DATE: '2026-02-03T01:00:00+09:00' };
    repo.gitWith(dates, 'commit', '-q', '--allow-empty', '-m', 'x\n\nparent of nothing');
    repo.git('tag', '-a', '-m', 'v1', 'vé');
    const [reader, sha] = [await open(repo), repo.head];
    const commit = {
      sha,
      parents: [parent],
      author: { name: 'Fixture', email: 'fixture@example.com' },
      message: 'x\n\nparent of nothing',
      authorDate: dates.GIT_AUTHOR_DATE,
      commitDate: dates.GIT_COMMITTER_DATE,
    };
    for (const name of [sha, sha.toUpperCase(), sha.slice(0, 8), 'main', 'HEAD', 'vé', repo.git('rev-parse', 'vé')]) {
      expect(await reader.commit(name)).toEqual(commit);
    }
    const others = [
      '',
      'nope',
      '--all',
      'main~',
      'main@{0}',
      ':/x',
      'main\nmain',
      'main:a.md',
      'a.lock',
      '/',
      'main/x',
    ];
    for (const name of [
      ...others,
      '1'.repeat(40),
      '1'.repeat(64),
      'x'.repeat(300),
      repo.git('rev-parse', 'main:a.md'),
    ]) {
      expect([name, await reader.commit(name)]).toEqual([name, null]);
    }
  });

  it('refuses an abbreviation where a full id is due', async () => {
    const repo = Repo.init().commit();
    await expect((await open(repo)).isAncestor(repo.head.slice(0, 8), repo.head)).rejects.toThrow(
      'not a full commit id',
    );
  });

  it('knows whether a branch, a remote branch or a tag holds a commit', async () => {
    const repo = Repo.init().commit({ 'a.md': 'a' });
    const [tagged, pushed, stashed] = ['1', '2', '3'].map((text) => repo.git('commit-tree', '-m', text, 'HEAD^{tree}'));
    repo.git('tag', '-a', '-m', 'v1', 'v1', repo.git('commit-tree', '-m', 'child', '-p', tagged, 'HEAD^{tree}'));
    repo.git('tag', 'of-a-blob', 'HEAD:a.md');
    repo.git('update-ref', 'refs/remotes/origin/x', pushed);
    repo.git('update-ref', 'refs/stash', stashed);
    const { isOnRef } = await open(repo);
    const held = await Promise.all([repo.head, tagged, pushed, stashed, '1'.repeat(40)].map(isOnRef));
    expect(held).toEqual([true, true, true, false, false]);
  });

  it('says null, never no, where a shallow clone cannot tell', async () => {
    const source = Repo.create({ 'a.md': 'a' });
    const first = source.head;
    source.branch('old').push().checkout('main').commit().commit().commit().push();
    const clone = source.clone('--depth=2', '--no-single-branch');
    const [reader, tip, edge] = [await open(clone), clone.head, clone.git('rev-parse', 'HEAD~')];
    expect(reader.location.shallow).toBe(true);
    expect(await reader.isAncestor(first, tip)).toBeNull();
    expect(await reader.isAncestor(source.git('rev-parse', 'HEAD~2'), tip)).toBeNull();
    expect(await reader.mergeBase(first, tip)).toBeNull();
    expect(await reader.isAncestor(edge, tip)).toBe(true);
    expect(await reader.isAncestor(tip, edge)).toBe(false);
    expect(await reader.log([tip], [])).toMatchObject([{ sha: edge, parents: [] }, { sha: tip }]);
  });

  it('follows grafts', async () => {
    const repo = Repo.init().commit({}, '1').commit({}, '2').commit({}, '3').commit({}, '4');
    const [tip, grafted, skipped, root] = lines(repo.git('rev-list', 'HEAD'));
    const reader = await open(repo.write({ '.git/info/grafts': `${grafted} ${root}\n` }));
    expect([...(await reader.reachable([tip], []))]).toEqual([root, grafted, tip]);
    expect(await reader.isAncestor(skipped, tip)).toBe(false);
  });
});
