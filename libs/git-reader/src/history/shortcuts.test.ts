import { expect, it } from '@jest/globals';
import { Repo, scratchDir } from '@workflow-status/fixtures';
import fc from 'fast-check';
import fs from 'node:fs';
import { contract, describeNodegit, openIn, readerEnv } from '../../test/backends.js';
import { importHistory } from '../../test/histories.js';

const PATHS = ['a', '*', 'd/a', 'd/b', 'd/e/a', 'f', 'f/a', 'g/a'];
const SIZE = 30;
/** More commits than a walk compares one by one before it takes the shortcut. */
const QUIET = 70;

const histories = fc.record({
  steps: fc.array(
    fc.record({
      back: fc.oneof({ arbitrary: fc.array(fc.nat(4), { minLength: 1, maxLength: 3 }), weight: 25 }, fc.constant([])),
      time: fc.nat(100),
      files: fc.dictionary(fc.constantFrom(...PATHS), fc.constantFrom('1', '2', null), { maxKeys: 2 }),
    }),
    { minLength: SIZE, maxLength: SIZE },
  ),
  rounds: fc.array(
    fc.record({
      tip: fc.nat(2),
      questions: fc.array(fc.subarray([...PATHS, 'd', 'd/e'], { minLength: 1, maxLength: 2 }), {
        minLength: 1,
        maxLength: 4,
      }),
    }),
    { minLength: 6, maxLength: 6 },
  ),
});

const quietRun = (from, first, branch, length = QUIET) =>
  Array.from({ length }, (_, n) => ({
    branch,
    parents: [n ? first + n - 1 : from],
    time: 200,
    files: { noise: `${branch}${n}` },
  }));

/** Tangled commits, and on each of the last three a long run that touches nothing of interest. */
function build(steps) {
  const tangle = steps.map(({ back, time, files }, n) => ({
    parents: [...new Set(back.map((distance) => n - 1 - distance))].filter((parent) => parent >= 0),
    time,
    files,
  }));
  const runs = [0, 1, 2].flatMap((n) => quietRun(SIZE - 1 - n, SIZE + n * QUIET, `tip${n}`));
  const { repo, shas } = importHistory([...tangle, ...runs]);
  return { repo, tips: [1, 2, 3].map((n) => shas[SIZE + n * QUIET - 1]) };
}

/** `docs/a` and `docs/b` were written by the first two of 400 commits. */
function deepHistory() {
  const written = ['a', 'b'].map((name, n) => ({ parents: n ? [0] : [], time: n, files: { [`docs/${name}`]: '' } }));
  const { repo, shas } = importHistory([...written, ...quietRun(1, 2, 'main', 398)], Repo.init());
  return { repo, shas, tip: shas.at(-1) };
}

/** An environment in which git notes each command, and a count of the path-limited walks among them. */
function traced() {
  const trace = `${scratchDir()}/trace`;
  const walks = () => fs.readFileSync(trace, 'utf8').split('--first-parent').length - 1;
  return { env: readerEnv({ GIT_TRACE: trace }), walks };
}

contract('the last commit to touch a path, far back', (open) => {
  it('is the one that git finds, on generated histories with many merges and wrong clocks', async () => {
    const property = fc.asyncProperty(histories, async ({ steps, rounds }) => {
      const { repo, tips } = build(steps);
      const reader = await open(repo);
      // One round after another, so that later walks meet what earlier ones have left.
      for (const { tip, questions } of rounds) {
        const found = await Promise.all(questions.map((paths) => reader.lastCommitTouching(tips[tip], paths)));
        const ask = (paths) => repo.git('--literal-pathspecs', 'log', '-1', '--format=%H', tips[tip], '--', ...paths);
        expect(found.map((commit) => commit?.sha ?? '')).toEqual(questions.map(ask));
      }
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 6), endOnFailure: true });
  });

  it('is found from a root below the top', async () => {
    const { repo, shas, tip } = deepHistory();
    repo.git('reset', '-q', '--hard');
    const reader = await open(repo, { cwd: repo.path('docs'), root: 'cwd' });
    const found = await Promise.all(['a', '.', '../none'].map((path) => reader.lastCommitTouching(tip, [path])));
    expect(found.map((commit) => commit?.sha)).toEqual([shas[0], shas[1], undefined]);
  });
});

it('has git go through a history once, however often it is asked about', async () => {
  const [{ repo, shas, tip }, { env, walks }] = [deepHistory(), traced()];
  const reader = await openIn(repo, { backend: 'binary', env });
  expect(await reader.lastCommitTouching(tip, ['docs/none'])).toBeNull();
  expect((await reader.lastCommitTouching(tip, ['docs/a'])).sha).toBe(shas[0]);
  expect(walks()).toBe(1);
});

it('reports a missing tree, and does not take it for the end of the history', async () => {
  const repo = Repo.init().commit({ 'docs/a': '' }).commit({ 'docs/b': '' });
  const tree = repo.git('rev-parse', 'HEAD~^{tree}');
  for (let n = 0; n < QUIET; n++) repo.git('commit', '-q', '--allow-empty', '-m', `${n}`);
  fs.rmSync(repo.path(`.git/objects/${tree.slice(0, 2)}/${tree.slice(2)}`));
  const reader = await openIn(repo, { backend: 'binary' });
  await expect(reader.lastCommitTouching(repo.head, ['docs/a'])).rejects.toThrow(tree);
});

describeNodegit('a deep walk under nodegit', () => {
  it.each([
    ['auto', 1],
    ['nodegit', 0],
  ])('with the back end %s starts git %i times', async (backend, count) => {
    const [{ repo, shas, tip }, { env, walks }] = [deepHistory(), traced()];
    fs.writeFileSync(env.GIT_TRACE, '');
    const reader = await openIn(repo, { backend, prefer: 'nodegit', env });
    expect((await reader.lastCommitTouching(tip, ['docs/a'])).sha).toBe(shas[0]);
    expect([reader.backend, walks()]).toEqual(['nodegit', count]);
  });

  it('does without git when there is none', async () => {
    const { repo, shas, tip } = deepHistory();
    const reader = await openIn(repo, { prefer: 'nodegit', env: readerEnv({ PATH: scratchDir() }) });
    expect((await reader.lastCommitTouching(tip, ['docs/a'])).sha).toBe(shas[0]);
  });
});
