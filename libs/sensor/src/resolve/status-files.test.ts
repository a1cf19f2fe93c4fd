import { expect, test } from '@jest/globals';
import { parseSnapshot } from '@workflow-status/forge-client';
import { ask, board, onBranch, pullOf, shop, statusFile } from '../../test/boards.js';
import { PLANS } from '../../test/contract/plans.js';
import { MemoryRepo } from '../../test/memory-repo.js';
import { check } from '../present/check.js';

const three = (cart = 'todo', mail = 'todo') => board(`1,Cart,${cart},`, `2,Mail,${mail},`, '3,Pay,todo,1 2');
const start = (files) => new MemoryRepo().commit(files);

test.each(Object.keys(PLANS).filter((name) => name !== 'staged'))(
  'in %s, a status file parks a unit and finishes it',
  async (name) => {
    const { files, id, forge } = PLANS[name];
    const unit = { n: 2, slug: 'cards', stage: 'todo' };
    const issues = forge && parseSnapshot(JSON.stringify(forge([unit]))).snapshot.issues;
    const repo = onBranch(start(files([unit])), 'bot/x7', statusFile(id(unit), 'blocked: need the API key'));
    expect((await ask(repo, { issues })).waiting).toMatchObject([
      { unit: id(unit), need: 'decide', branch: 'bot/x7', why: expect.stringContaining('need the API key') },
    ]);
    expect(
      (await ask(start({ ...files([unit]), ...statusFile(id(unit)) }), { issues })).passes(id(unit), 'in-head'),
    ).toBe(true);
  },
);

test.each([
  ['a neighbour that can be built meanwhile', three(), {}, true],
  ['a neighbour that waits for it', shop(), {}, false],
  ['the same under --stack', shop(), { stack: true }, true],
  ['a neighbour that is merged', three('todo', 'done'), {}, false],
  ['a neighbour that is merged, and still to be recorded', { ...three(), ...statusFile('2-mail') }, {}, true],
  ['a status file of its own', { ...shop(), ...statusFile('1-cart', 'in progress') }, {}, true],
])('with %s, building names the file: %#', async (_, files, config, expected) => {
  expect((await ask(start(files), config)).work[0].command.includes('write "done" to .workflow-status/1-cart.md')).toBe(
    expected,
  );
});

test('a status file is built, merged, recorded and gone', async () => {
  const repo = onBranch(start(three()), 'feat/1-cart', { ...statusFile('1-cart'), 'cart.ts': '' });
  expect((await ask(repo)).lines).toEqual(['build 2-mail', 'merge 1-cart']);

  const { lines, work } = await ask(repo.merge('feat/1-cart', { squash: true }));
  expect(lines).toEqual(['build 2-mail', 'record null']);
  const { branch, command } = work[1];
  expect(command).toContain('.workflow-status/1-cart.md');
  expect((await ask(repo, { busyNames: [branch] })).lines).toEqual(['build 2-mail']);

  onBranch(repo, branch, { ...three('done'), ...statusFile('1-cart', null) });
  expect((await ask(repo)).lines).toEqual(['build 2-mail', 'merge null']);
  expect((await ask(repo, { pulls: [] })).lines).toEqual(['build 2-mail', 'record null']);
  expect(await ask(repo, { pulls: [pullOf(repo, 'open', branch)] })).toMatchObject({
    lines: ['build 2-mail', 'merge null'],
    notes: [],
  });
  expect((await ask(repo.merge(branch, { squash: true }))).lines).toEqual(['build 2-mail']);
});

test.each(['Done', '\ufeffdone\r\n', '\n# Status: DONE'])('%j finishes a unit', async (text) => {
  expect((await ask(start({ ...shop(), '.workflow-status/01-Cart.md': text }))).passes('1', 'merged')).toBe(true);
});

test('a unit whose title was edited after it got its status file is not built again', async () => {
  const repo = start({ ...shop(), ...statusFile('1-cart') }).commit(board('1,Basket,planned,', '2,Pay,planned,1'));
  expect(await ask(repo)).toMatchObject({
    lines: ['repair 1-basket'],
    waiting: [{ why: expect.stringContaining('rename .workflow-status/1-cart.md to .workflow-status/1-basket.md') }],
  });
});

test('a file that names no unit, or has no known status, is reported', async () => {
  const answer = await ask(start({ ...three(), ...statusFile('9-gone'), ...statusFile('1-cart', 'gamma') }));
  expect(answer.lines).toEqual(['build 2-mail', 'repair 1-cart']);
  expect(check(answer.reading).diagnostics.map(({ code }) => code)).toEqual([
    'unreadable-status-file',
    'stray-status-file',
  ]);
});
