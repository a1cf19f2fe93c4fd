import { expect, test } from '@jest/globals';
import { createBranchMatcher, fixFolder } from '../index.js';

test.each([
  [{ folder: 'old-name' }, ['52-cache', 'old-name'], 'old-name'],
  [{ folder: 'gone' }, ['52-other', '52-cache'], '52-cache'],
  [{}, ['052-other', '520-cache', '_52-template'], '052-other'],
  [{}, ['52-53-both'], '52-53-both'],
  [{}, ['52-one', '52-two'], null],
  [{ counter: 3 }, ['03-cache'], '03-cache'],
  [{ counter: 3 }, ['03-cache', '52-other'], '52-other'],
  [{ safe: false }, ['52-cache'], null],
  [{}, ['52-a b'], null],
])('the folder of fix 52 with %j among %j', (clues, names, folder) => {
  expect(fixFolder({ number: 52, slug: 'cache', folder: null, counter: null, safe: true, ...clues }, names)).toBe(
    folder,
  );
});

const units = [
  ['feature', 7, 'auth'],
  ['fix', 7, 'crash'],
  ['fix', 52, 'cache', 3],
  ['feature', 8, 'shared', null, ['work/eight', 'feat/07-renamed']],
  ['feature', 9, 'shared'],
  ['feature', 9, 'twin'],
].map(([kind, number, slug, counter = null, branches = []]) => ({ kind, number, slug, counter, branches }));

test.each([
  ['work/eight', 3],
  ['feat/07-renamed', 3],
  ['feat/07-auth', 0],
  ['feat/7-anything-1', 0],
  ['fix/07-auth', 1],
  ['feat/52-cache-1', 2],
  ['feat/52-unrelated', null],
  ['fix/3-cache', 2],
  ['fix/3-unrelated', null],
  ['feat/09-twin', 5],
  ['feat/auth', 0],
  ['feat/oauth-login', null],
  ['feat/shared', null],
  ['feature/07-auth', null],
  ['main', null],
])('branch %s belongs to unit %s', (name, index) => expect(createBranchMatcher(units)(name)).toBe(index));
