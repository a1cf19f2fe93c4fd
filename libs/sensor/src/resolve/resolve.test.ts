import { describe, expect, test } from '@jest/globals';
import { Repo } from '@workflow-status/fixtures';
import { board, shop } from '../../test/boards.js';
import { pull } from '../../test/facts.js';
import { MemoryRepo } from '../../test/memory-repo.js';
import { read } from '../../test/scenes.js';

const CODE = { 'src/cart.ts': '1\n' };

/** Each unit as `id status merge`, and the branch that it is read on. */
const summary = ({ plans: [{ units }] }) =>
  units.map(({ id, status, merge, branch }) => `${id} ${status} ${merge}${branch ? ` on ${branch.name}` : ''}`);

const start = (repo = new MemoryRepo()) => repo.commit(shop());
const built = (repo, name = 'feat/1-cart') =>
  repo
    .branch(name)
    .commit({ ...shop('done'), ...CODE })
    .checkout('main');
const PAY = '2-pay planned unfinished';

const STORIES = [
  ['a branch named for a unit gives its status', built, ['1-cart done unproven on feat/1-cart', PAY]],
  [
    'a branch with no telling name belongs to the unit that it advances',
    (repo) => built(repo, 'bot/x7'),
    ['1-cart done unproven on bot/x7', PAY],
  ],
  ['a backup belongs to no unit', (repo) => built(repo, 'backup/1-cart'), ['1-cart planned unfinished', PAY]],
  [
    'a squashed branch is a leftover',
    (repo) => built(repo).merge('feat/1-cart', { squash: true }),
    ['1-cart done merged-by-row', PAY],
  ],
  ['a merged branch is a leftover', (repo) => built(repo).merge('feat/1-cart'), ['1-cart done merged-by-row', PAY]],
  [
    'a unit that is reopened after its merge is unfinished',
    (repo) => built(repo).merge('feat/1-cart', { squash: true }).commit(shop('in progress')),
    ['1-cart in-progress unfinished', PAY],
  ],
  [
    'uncommitted edits count',
    (repo) => repo.write(shop('in progress')),
    ['1-cart in-progress unfinished on main', PAY],
  ],
  [
    'a renumbered unit keeps its branch',
    (repo) => built(repo).commit(board('5,Cart,planned,', '2,Pay,planned,5')),
    ['5-cart done unproven on feat/1-cart', PAY],
  ],
  [
    'a stacked branch does not claim the unit below it',
    (repo) => built(repo).checkout('feat/1-cart').branch('bot/x8').commit(shop('done', 'in progress')).checkout('main'),
    ['1-cart done unproven on feat/1-cart', '2-pay in-progress unfinished on bot/x8'],
  ],
  [
    'an old checkout takes what the default branch has changed',
    (repo) => repo.branch('old').checkout('main').commit(shop('done')).checkout('old'),
    ['1-cart done merged-by-row', PAY],
  ],
];

test.each(STORIES)('%s', async (_, story, expected) => {
  expect(summary(await story(start()).facts())).toEqual(expected);
});

test('the repository in memory agrees with git', async () => {
  for (const [, story, expected] of STORIES) {
    const repo = Object.assign(Repo.init(), {
      merge(name, { squash = false } = {}) {
        this.git('merge', '-q', squash ? '--squash' : '--no-ff', '--no-commit', name);
        return this.commit({}, 'Land');
      },
    });
    expect(summary((await read(story(start(repo)), { dialect: undefined })).assessment.facts)).toEqual(expected);
  }
});

test('each side gives the part of a unit that it changed', async () => {
  const repo = built(start()).commit(board('1,Cart,planned,3', '2,Pay,planned,1', '3,Base,planned,'));
  const [cart] = (await repo.facts()).plans[0].units;
  expect([cart.status, cart.links.needs, cart.origins.status.branch, cart.origins.dependencies.branch]).toEqual([
    'done',
    ['3-base'],
    'feat/1-cart',
    'main',
  ]);
});

test('a dependency on a removed row is met if that row was done', async () => {
  const unknownAfter = async (status) =>
    (await start().commit(shop(status)).commit(board('2,Pay,planned,1')).facts()).plans[0].units[0].links.unknown;
  expect([await unknownAfter('done'), await unknownAfter('planned')]).toEqual([[], ['1']]);
});

test('rewording a status is no change, but planning a unit in the checkout is', async () => {
  const plannedHere = async (before, after) =>
    (await new MemoryRepo().commit(shop(before)).branch('scratch').commit(shop(after)).facts()).plans[0].units[0]
      .history.plannedInCheckout;
  expect([await plannedHere('to do', 'planned'), await plannedHere('idea', 'planned')]).toEqual([false, true]);
});

test('units that share an id have references of their own', async () => {
  const { units, duplicates } = (await new MemoryRepo().commit(board('1,Cart,planned,', '1,Cart,idea,')).facts())
    .plans[0];
  expect(new Set(units.map(({ ref }) => ref)).size).toBe(2);
  expect(duplicates).toEqual([units.map(({ ref }) => ref)]);
});

describe('a merged pull request', () => {
  async function mergeOf(files, after = (repo) => repo) {
    const repo = start().branch('feat/1-cart').commit(files);
    const headSha = repo.head;
    const mergeSha = repo.checkout('main').merge('feat/1-cart', { squash: true }).head;
    const pulls = [pull('merged', { headRef: 'feat/1-cart', headSha, mergeSha, baseRef: 'main' })];
    return (await after(repo).facts({ snapshot: { pulls } })).plans[0].units[0].merge;
  }

  test('with work merges a unit whose status was never touched', async () =>
    expect(await mergeOf(CODE)).toBe('merged'));

  test('that only plans merges nothing', async () => expect(await mergeOf(shop('defined'))).toBe('unfinished'));

  test('that was reverted merges nothing', async () =>
    expect(await mergeOf(CODE, (repo) => repo.commit({ 'src/cart.ts': null }))).toBe('unfinished'));
});

describe('of several plans', () => {
  const planOf = async (files, config) => (await new MemoryRepo().commit(files).facts({ config })).plans[0];
  const change = { 'openspec/changes/add-otp/tasks.md': '- [ ] 1.1 Step\n' };

  test('one with no units hides none', async () => {
    expect(await planOf({ '.specify/left-over': '', ...shop() })).toMatchObject({
      dialect: 'plain',
      problem: null,
      otherPlans: [],
    });
  });

  test('the others are counted, unless the config has chosen', async () => {
    expect((await planOf({ ...change, ...shop('done') })).otherPlans).toEqual([{ dialect: 'plain', open: 1 }]);
    expect((await planOf({ ...change, ...shop() }, { dialect: 'openspec' })).otherPlans).toEqual([]);
  });

  test('a file that two dialects can read is one plan', async () => {
    const files = { 'docs/ROADMAP.md': '| NN | Slug | Status |\n|-|-|-|\n| 01 | cart | planned |\n' };
    expect(await planOf(files)).toMatchObject({ dialect: 'lane', otherPlans: [] });
  });

  test('one with no units and no past work is a problem', async () => {
    expect((await planOf({ '.specify/left-over': '' })).problem.message).toMatch(/speckit plan in specs has no units/);
  });
});
