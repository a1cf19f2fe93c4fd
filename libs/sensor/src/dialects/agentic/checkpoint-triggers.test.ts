import { expect, test } from '@jest/globals';
import { checkpointTriggers } from './checkpoint-triggers.js';

const diff = (files, lines) =>
  Array.from({ length: files }, (_, n) => ({ path: `src/${n}.ts`, lines: n === 0 ? lines : 0 }));
const commits = [
  { sha: 'a', parents: [] },
  { sha: 'b', parents: ['a'] },
];
const closed = (...paths) => ({ closedPhase: { id: 'P1', sha: 'a', paths } });

test.each([
  [{ unreviewedDiff: diff(8, 400) }, [], []],
  [{ unreviewedDiff: diff(9, 401) }, [], ['accumulation: 401 changed lines since last-reviewed sha']],
  [{ unreviewedDiff: diff(9, 1) }, [], ['accumulation: 9 changed files since last-reviewed sha']],
  [{ unreviewedDiff: diff(9, 1), markCurrent: true }, [], []],
  [closed(), ['api', 'ui'], ['layer boundary: next phase declares ui, this one was api']],
  [closed(), ['api', 'api'], []],
  [closed(), ['api', null], []],
  [closed('src/login.ts'), [], ['sensitivity: phase touched auth (src/login.ts)']],
  [{ ...closed('src/login.ts'), baseline: 'a' }, ['api', 'ui'], []],
])('case %#', (history, layers, expected) => {
  const rest = {
    commits,
    baseline: null,
    closedPhase: null,
    unreviewedDiff: null,
    destructiveMigrations: [],
    markCurrent: false,
  };
  expect(
    checkpointTriggers(
      { ...rest, ...history },
      layers.map((layer, n) => ({ id: `P${n + 1}`, layer })),
    ),
  ).toEqual(expected);
});
