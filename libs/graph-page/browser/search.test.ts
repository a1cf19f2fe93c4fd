import { expect, test } from '@jest/globals';
import { search } from './search.js';

const units = [
  ['164-api', '164'],
  ['640-api-limits', '640'],
  ['64-export', '64', '#22'],
  ['07-export-csv', '07', '#43'],
  ['fix-43-rounding', '#43'],
  ['TASK-17', 'TASK-17'],
  ['TASK-7', 'TASK-7'],
  ['phase-3.1', 'phase-3.1'],
  ['phase-3', 'phase-3'],
  ['PROJ-12-sign-in', 'PROJ-12', 'ana/login'],
].map(([id, key, ...aliases]) => ({ id, key, aliases, text: `${id}, blocked` }));

test.each([
  ['64', ['64-export', '640-api-limits', '164-api']],
  ['#43', ['fix-43-rounding', '07-export-csv']],
  ['#22', ['64-export']],
  ['7', ['07-export-csv', 'TASK-7', 'TASK-17']],
  ['task-7', ['TASK-7']],
  ['phase-3', ['phase-3', 'phase-3.1']],
  ['proj-12', ['PROJ-12-sign-in']],
  ['export', ['64-export', '07-export-csv']],
  ['login', ['PROJ-12-sign-in']],
  ['.*', []],
])('%s finds %j', (query, ids) => {
  expect(search(units, (unit) => unit, query).map(({ id }) => id)).toEqual(ids);
});
