import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { createRoadmapParser, parseRoadmap } from '../index.js';

const HEADER = '| NN | Slug | Status | Depends on |';
const LINES = [
  HEADER,
  '| NN | Status | Slug | Depends on |',
  '| Issue | Topic | Status |',
  '|---|---|',
  '## Fixes',
  '```',
  '<!--',
  '-->',
  '',
  '| 1 | a | done | 2 |',
  '| 2 | idea | idea | x | y |',
  '3 | c | idea | 1',
];

test('each copy reads as it would alone, whatever was read before it', () => {
  const copy = fc.array(fc.constantFrom(...LINES), { maxLength: 5 }).map((lines) => lines.join('\n'));
  const property = fc.property(fc.array(copy, { minLength: 8 }), (copies) => {
    const parse = createRoadmapParser('ROADMAP.md');
    expect(copies.map(parse)).toEqual(copies.map((text) => parseRoadmap(text, 'ROADMAP.md')));
  });
  fc.assert(property, { seed: 11, numRuns: 500 });
});

test('a row that two copies share is one object', () => {
  const parse = createRoadmapParser('ROADMAP.md');
  const [first, second] = ['idea', 'done'].map(
    (status) => parse(`${HEADER}\n| 1 | a | done | - |\n| 2 | b | ${status} | 1 |`).features.rows,
  );
  expect([first[0] === second[0], second[1].status]).toEqual([true, 'done']);
});
