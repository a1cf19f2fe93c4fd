import { expect, test } from '@jest/globals';
import { DEFAULTS, FREE, unit } from '../../../test/facts.js';
import { branchNamer, freeBranchName } from './branch-names.js';

const UNITS = ['07-csv', '08-mail', '09-mail', 'PROJ-1-base', 'PROJ-12-sign-in', 'add-cards'].map((id) => unit(id));
const namer = (branches = []) =>
  branchNamer({ dialect: FREE, policies: {}, conventions: { ...DEFAULTS, branches } }, UNITS);

test.each([
  ['ana/feat/07-csv', '07-csv'],
  ['007-CSV', '07-csv'],
  ['feature/csv', '07-csv'],
  ['bot/07-csv-x7Yz', '07-csv'],
  ['ana/proj-12-whatever', 'PROJ-12-sign-in'],
  ['PROJ-1', 'PROJ-1-base'],
  ['add-cards-2', 'add-cards'],
  ['worktree-07-csv', '07-csv'],
  ['worktree-feat+csv', '07-csv'],
  ['robin/robin-proj-12', 'PROJ-12-sign-in'],
  ['robin/myproj-12', null],
  ['feature/mail', null],
  ['ana/07-other', null],
  ['PROJ-123-x', null],
  ['add-cards-page', null],
  ['07-csv/notes', null],
])('%s is the branch of %s', (name, id) => {
  const match = namer()(name);
  expect(match && match.confidence !== 'slug' ? match.unit.id : null).toBe(id);
});

test.each([
  ['agent/{key}-*', 'agent/PROJ-12-x', 'PROJ-12-sign-in'],
  ['*/t{key}', 'a/b/t7', '07-csv'],
  ['w/*-{slug}-*', 'w/x-csv-y', '07-csv'],
  ['agent/{key}-*', 'agent/70-x', undefined],
])('the pattern %s gives %s to %s', (pattern, name, id) => {
  expect(namer([pattern])(name)?.unit.id).toBe(id);
});

test('a new name is free, safe, and leads back to its unit', () => {
  for (const own of UNITS) {
    const name = freeBranchName({ ...own, branches: ['--upload-pack=x'] }, DEFAULTS, new Set([own.branchName]));
    expect([name, namer()(name).unit]).toEqual([`${own.branchName}-2`, own]);
  }
});
