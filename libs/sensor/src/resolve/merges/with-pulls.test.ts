import { describe, expect, test } from '@jest/globals';
import { ask, board, feature, onBranch, pullOf, shop } from '../../../test/boards.js';
import { pull } from '../../../test/facts.js';
import { MemoryRepo } from '../../../test/memory-repo.js';

const CART = 'feat/1-cart';
const CODE = { 'src/cart.ts': '1\n' };

function landed(plan, name, files) {
  const repo = onBranch(new MemoryRepo().commit(plan), name, files).merge(name, { squash: true });
  return { repo, pulls: [pullOf(repo, 'merged', name)] };
}

test.each([
  ['left it in progress', shop(), CART, { ...shop('in progress'), ...CODE }, ['build 1-cart']],
  [
    'ticked some of its tasks',
    feature('001-a', '  '),
    '001-a',
    { ...feature('001-a', 'x '), ...CODE },
    ['build 001-a'],
  ],
  ['ticked none of its tasks', feature('001-a', '  '), '001-a', CODE, ['confirm 001-a']],
  ['found it in progress, and left it so', shop('in progress'), CART, CODE, ['confirm 1-cart']],
  ['did not touch a status that was never touched', shop(), CART, CODE, ['build 2-pay']],
])('a merged pull request that %s', async (_, plan, name, files, expected) => {
  const { repo, pulls } = landed(plan, name, files);
  expect((await ask(repo, { pulls })).lines).toEqual(expected);
});

describe('a merge that was reverted', () => {
  const revert = (repo, what) => repo.commit({ 'src/cart.ts': null }, `Revert\n\n${what}`);

  test.each([
    ['git', ({ mergeSha }) => `This reverts commit ${mergeSha}.`],
    ['the forge', () => 'Reverts o/r#9'],
  ])('by %s outvotes the row', async (_, words) => {
    const { repo, pulls } = landed(shop(), CART, CODE);
    const answer = await ask(revert(repo.commit(shop('done')), words(pulls[0])), { pulls });
    expect([answer.lines, answer.passes('1', 'in-head')]).toEqual([['repair 1-cart'], false]);
  });

  test('counts again once the work is back', async () => {
    const { repo, pulls } = landed(shop(), CART, { ...shop('done'), ...CODE });
    revert(repo, `This reverts commit ${pulls[0].mergeSha}.`).commit({ 'src/cart.ts': '2\n' });
    expect((await ask(repo, { pulls })).lines).toEqual(['build 2-pay']);
  });

  test('leaves its kept branch with nothing to say, however the row was edited', async () => {
    const repo = onBranch(new MemoryRepo().commit(shop()), CART, { ...shop('done'), ...CODE });
    repo.commit({ ...shop('Done'), ...CODE }).commit({ ...shop(), 'src/cart.ts': null });
    expect((await ask(repo)).work).toMatchObject([{ unit: '1-cart', action: 'build', branch: `${CART}-2` }]);
  });
});

describe('an open pull request', () => {
  const keyed = () => new MemoryRepo().commit(board('SHOP-2,Sign in,to do,'));

  test.each(['SHOP-2: Sign in', '[shop-2] Sign in', 'WIP: SHOP-2-sign-in'])(
    'titled %j gives its branch to the unit',
    async (title) => {
      const repo = onBranch(keyed(), 'bot/7f3a', CODE);
      const { work, notes } = await ask(repo, { pulls: [pullOf(repo, 'open', 'bot/7f3a', { title })] });
      expect([work, notes]).toMatchObject([[{ branch: 'bot/7f3a', create_from: null }], []]);
    },
  );

  test('of no unit is named', async () => {
    const answer = await ask(keyed(), { pulls: [pull('open', { headRef: 'x', title: 'SHOP-20: Other' })] });
    expect([answer.lines, answer.notes]).toEqual([['build SHOP-2-sign-in'], ['the open PR #9 belongs to no unit']]);
  });

  test('whose branch is not here is waited for', async () => {
    const answer = await ask(keyed(), { pulls: [pull('open', { headRef: 'feat/SHOP-2-sign-in' })] });
    expect(answer).toMatchObject({
      outlook: 'wait',
      work: [],
      checking: [{ why: expect.stringContaining('git fetch') }],
    });
  });

  test("from a stranger's fork is that person's", async () => {
    const pulls = [pull('open', { headRef: 'main', title: 'SHOP-2: Sign in', fromFork: true, author: 'ana' })];
    expect((await ask(keyed(), { pulls })).lines).toEqual(['owner SHOP-2-sign-in']);
  });
});

test('a long-lived branch is no longer the unit of a change that has merged', async () => {
  const repo = onBranch(new MemoryRepo().commit(shop()), 'dev', { ...shop('in progress'), ...CODE }).merge('dev', {
    squash: true,
  });
  repo.checkout('dev').commit({ 'src/other.ts': '' }).checkout('main');
  expect((await ask(repo)).work).toMatchObject([{ unit: '1-cart', branch: CART, create_from: 'main' }]);
});

test.each([
  [undefined, 'decide 1-cart'],
  [[], 'decide 1-cart'],
  [[{ state: 'open' }], 'decide #40'],
  [[{ state: 'closed', stateReason: 'not-planned' }], 'decide 1-cart'],
  [[{ state: 'closed', stateReason: 'completed' }], 'build 1-cart'],
  [[{ state: 'closed' }], 'build 1-cart'],
])('a dependency on an issue, where the forge has %j', async (given, expected) => {
  const issues = given?.map((issue) => ({ number: 40, title: '', labels: [], comments: [], ...issue }));
  expect((await ask(new MemoryRepo().commit(board('1,Cart,planned,#40')), { issues })).lines).toEqual([expected]);
});
