import { describe, expect, it } from '@jest/globals';
import { diskState, Repo } from '@workflow-status/fixtures';
import { contract, openIn } from '../../../test/backends.js';
import { importHistory } from '../../../test/histories.js';
import { countingGit } from '../../../test/wrapped-git.js';

/** One line for each word. */
const text = (words) => `${words.replaceAll(' ', '\n')}\n`;
const plan = (words) => ({ plan: text(words) });

/** From a commit with the `base` files, the commits of a branch and those of the target. */
function fork(base, branch, target) {
  const commits = [{ parents: [], time: 0, files: base }];
  const grow = (steps) =>
    steps.reduce((parent, files) => commits.push({ parents: [parent], time: commits.length, files }) - 1, 0);
  const ends = [grow(branch), grow(target)];
  const { repo, shas } = importHistory(commits);
  return { repo, tip: shas[ends[0]], target: shas[ends[1]] };
}

const ROWS = plan('a b c d e');

const SQUASHED = [
  ['as it was', {}, [{ x: '1' }, { x: '2', 'd/y': '1' }], [{ z: '1' }, { x: '2', 'd/y': '1' }]],
  ['and then changed', {}, [{ x: '1' }], [{ x: '1' }, { x: '2' }]],
  [
    'and then reverted',
    { x: '0' },
    [{ x: '1', y: '1' }],
    [
      { x: '1', y: '1' },
      { x: '0', y: null },
    ],
  ],
  ['with a deletion', { x: '0' }, [{ x: null }], [{ x: null }]],
  ['beside a far edit', ROWS, [plan('A b c d e')], [plan('a b c d E'), plan('A b c d E'), plan('z')]],
  ['beside an edit of the next row', ROWS, [plan('a B c d e')], [plan('a b C d e'), plan('a B C d e')]],
  ['after a row that the target appended', ROWS, [plan('a b c d e f')], [plan('a b c d e g'), plan('a b c d e g f')]],
  ['after its row was moved', ROWS, [plan('a b c D e')], [plan('d a b c e'), plan('D a b c e')]],
  ['with a deleted row', ROWS, [plan('a c d e')], [plan('a b C d e'), plan('a C d e')]],
  ['with moved rows', ROWS, [plan('b a c d e')], [plan('a b c d E'), plan('b a c d E')]],
  ['without a file that it added and deleted', {}, [{ x: '1', tmp: '1' }, { tmp: null }], [{ x: '1' }]],
  ['twice', {}, [{ x: '1', y: '1' }, { x: '2' }], [{ x: '1', y: '1' }, { y: '2' }, { x: '2' }]],
];

const NOT_TAKEN = [
  ['nothing of it', {}, [{ x: '1' }], [{ y: '1' }]],
  ['one file of two', {}, [{ x: '1', y: '1' }], [{ x: '1' }]],
  ['another edit of the same file', ROWS, [plan('A b c d e')], [plan('a b c d E')]],
  ['another edit of the same row', ROWS, [plan('a B c d e')], [plan('a Q c d e')]],
  ['one edit of two', ROWS, [plan('A b C d e')], [plan('A b c d E')]],
  ['the same edit in another place', plan('p1 todo p2 todo'), [plan('p1 todo p2 done')], [plan('p1 done p2 todo')]],
  ['the same word in another place', plan('p1 a p2 b'), [plan('p1 a p2 done')], [plan('p1 done p2 c')]],
  ['the same edit of a twin row', plan('a todo todo'), [plan('a todo done')], [plan('a done todo')]],
  ['a rewording of the row that it deletes', ROWS, [plan('a c d e')], [plan('a B c d e')]],
  ['the rows that it moves, unmoved', ROWS, [plan('b a c d e')], [plan('a b c d E')]],
  ['all but a later edit', {}, [{ x: '1' }, { x: '2' }], [{ x: '1' }]],
  ['all but the later deletion of a file', {}, [{ x: '1', y: '1' }, { y: null }], [{ x: '1', y: '1' }]],
  ['all but the later deletion of a row', plan('a'), [plan('a b c'), plan('a b')], [plan('a b c')]],
  ['all but the later return of a row', ROWS, [plan('A b c e'), plan('A b c d e')], [plan('A b c e')]],
  ['other bytes in a binary file', { x: 'a\0\nb\n' }, [{ x: 'A\0\nb\n' }], [{ x: 'A\0\nB\n' }]],
  ['commits that change nothing', {}, [{}], [{ x: '1' }]],
];

const worked = () =>
  Repo.init()
    .commit(plan('a b c d e f g h'), 'Start')
    .branch('topic')
    .commit({ x: '1', ...plan('a2 b c d e f g h') }, 'Begin')
    .commit({ x: '2', ...plan('a3 b c d e f g h') }, 'Finish')
    .checkout('main')
    .commit(plan('a b c d e f g H'), 'Meanwhile');

contract('mergedInto', (open) => {
  const ask = async ({ repo, tip, target }) => (await open(repo)).mergedInto(tip, target);

  it.each(SQUASHED)('finds a branch that was squashed %s', async (_, ...history) => {
    expect(await ask(fork(...history))).toBe('squash');
  });

  it.each(NOT_TAKEN)('says nothing of a target that has %s', async (_, ...history) => {
    expect(await ask(fork(...history))).toBeNull();
  });

  const SQUASH = ['merge --squash topic', 'commit -m Squashed'];
  it.each([
    ['merge', ['merge topic']],
    ['merge', ['merge topic', 'revert -m 1 HEAD']],
    ['merge', ['merge topic', 'switch topic', 'merge --no-ff main']],
    ['rebase', ['cherry-pick main..topic']],
    ['rebase', ['switch -c copy topic', 'rebase main', 'switch main', 'merge --no-ff copy']],
    ['squash', SQUASH],
    ['squash', [...SQUASH, 'switch topic', 'merge main']],
    ['squash', ['switch topic', 'merge main', 'switch main', ...SQUASH]],
    ['squash', ['switch -c upstream', ...SQUASH, 'switch main', 'merge --no-ff upstream']],
    [null, ['cherry-pick topic~']],
    [null, ['merge topic~']],
    [null, ['switch topic', 'rebase main', 'switch main', 'merge --ff-only topic']],
    [null, ['branch -f topic main~']],
    [null, ['switch -C topic main~', 'merge --no-ff main']],
  ])('gives %s after git %j, and writes nothing', async (method, commands) => {
    const repo = worked();
    for (const command of commands) repo.git(...command.split(' '));
    const [tip, target] = repo.git('rev-parse', 'topic', 'main').split('\n');
    const before = diskState(repo.home);
    expect(await ask({ repo, tip, target })).toBe(method);
    expect(diskState(repo.home)).toEqual(before);
  });

  it('finds a squashed branch that had merged in a line which the target then dropped', async () => {
    const { repo, shas } = importHistory([
      { parents: [], time: 0, files: plan('a b c') },
      { parents: [0], time: 1, files: plan('a b c ours') },
      { parents: [0], time: 2, files: plan('theirs a b c') },
      { parents: [1, 2], time: 3, files: plan('theirs a b c ours') },
      { parents: [2], time: 4, files: plan('a b c') },
      { parents: [4], time: 5, files: plan('a b c ours') },
    ]);
    expect(await ask({ repo, tip: shas[3], target: shas[5] })).toBe('squash');
  });

  it('is not misled by a clock that was wrong', async () => {
    const { repo, shas } = importHistory([
      { parents: [], time: 50, files: { x: '0' } },
      { parents: [0], time: 60, files: { x: '1' } },
      { parents: [0], time: 1, files: { y: '1' } },
      { parents: [2], time: 2, files: { x: '1' } },
    ]);
    expect(await ask({ repo, tip: shas[0], target: shas[3] })).toBeNull();
    expect(await ask({ repo, tip: shas[1], target: shas[3] })).toBe('squash');
  });

  it('can leave out files that were taken in with other edits', async () => {
    const branch = [{ 'docs/plan': 'cart done\n', 'docs-code': '1' }];
    const landed = { 'docs/plan': 'cart   done\n', 'docs-code': '1' };
    const reverted = { 'docs/plan': 'cart   open\n', 'docs-code': null };
    const answer = async (own, target, ignore) => {
      const made = fork({ 'docs/plan': 'cart open\n' }, own, [{ 'docs/plan': 'cart   open\n' }, ...target]);
      return (await open(made.repo)).mergedInto(made.tip, made.target, { ignore });
    };
    expect(await answer(branch, [landed, reverted], [])).toBeNull();
    expect(await answer(branch, [landed, reverted], ['docs/plan'])).toBe('squash');
    expect(await answer(branch, [landed, reverted], ['docs'])).toBe('squash');
    expect(await answer(branch, [], ['docs'])).toBeNull();
    const planOnly = [{ 'docs/plan': 'cart done\n' }];
    expect(await answer(planOnly, [], ['docs'])).toBeNull();
    expect(await answer(planOnly, planOnly, ['docs'])).toBe('squash');
  });

  it('says nothing of unrelated or absent commits', async () => {
    const { repo, shas } = importHistory([0, 1].map((time) => ({ parents: [], time, files: { x: '1' } })));
    expect(await ask({ repo, tip: shas[0], target: shas[1] })).toBeNull();
    expect(await ask({ repo, tip: '1'.repeat(40), target: shas[1] })).toBeNull();
  });
});

describe('mergedInto, for 500 branches that each edit a row of one file', () => {
  it('finds the 50 that were squashed, with a handful of processes', async () => {
    const rows = (isDone) => plan(Array.from({ length: 500 }, (_, n) => `${n}:${isDone(n)}`).join(' '));
    const code = (n) => (n % 4 === 0 ? { [`src/${n}`]: 'code' } : {});
    const branch = (_, n) => ({ parents: [0], time: 1, files: { ...rows((row) => row === n), ...code(n) } });
    const squash = (_, n) => ({
      branch: 'main',
      parents: [n],
      time: 2 + n,
      files: { ...rows((row) => row <= n), ...code(n) },
    });
    const { repo, shas } = importHistory([
      { branch: 'main', parents: [], time: 0, files: rows(() => false) },
      ...Array.from({ length: 50 }, squash),
      ...Array.from({ length: 500 }, branch),
    ]);
    const git = countingGit();
    const reader = await openIn(repo, { env: git.env });
    const methods = await Promise.all(shas.slice(51).map((tip) => reader.mergedInto(tip, shas[50])));
    expect(methods).toEqual([...Array(50).fill('squash'), ...Array(450).fill(null)]);
    expect(git.calls().length).toBeLessThan(8);
  });
});
