import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { RUNS } from '../../test/arbitraries.js';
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
  fc.assert(property, { seed: 11, numRuns: 150 });
});

test('a copy with some rows edited reads as it would alone', () => {
  const rows = [
    '| 1 | a | done | - |',
    '| 2 | b | idea | 1 |',
    '| 3 | c | odd | 1 |',
    '| 4 | d | idea | 1 | x |',
    '| 5 | e <!-- | idea | 1 |',
    '| 6 | f\xa0| idea | 1 |',
    '| 7 | g | idea | 1',
    '| 8 | h | idea (after 2) | - |',
  ];
  const original = [
    HEADER,
    '|-|-|',
    ...rows,
    '```',
    rows[0],
    '```',
    '## Fixes',
    '| Issue | Topic | Status | Deps |',
    rows[1],
    rows[0],
  ];
  const edit = fc.tuple(
    fc.nat(original.length - 1),
    fc.constantFrom(...rows, ...rows, ...LINES, `${rows[0]}\n${rows[1]}`),
  );
  const property = fc.property(fc.array(edit, { maxLength: 3 }), fc.constantFrom('\n', '\r\n'), (edits, ending) => {
    const parse = createRoadmapParser('f');
    parse(original.join(ending));
    const copy = edits.reduce((lines, [at, text]) => lines.with(at, text), original).join(ending);
    expect(parse(copy)).toEqual(parseRoadmap(copy, 'f'));
  });
  fc.assert(property, RUNS);
});

test('a row that two copies share is one object', () => {
  const parse = createRoadmapParser('ROADMAP.md');
  const [first, second] = ['idea', 'done'].map(
    (status) => parse(`${HEADER}\n| 1 | a | done | - |\n| 2 | b | ${status} | 1 |`).features.rows,
  );
  expect([first[0] === second[0], second[1].status]).toEqual([true, 'done']);
});

test('a row that has moved is not read again, and cites its new line', () => {
  const parse = createRoadmapParser('ROADMAP.md');
  const [[before], [, after]] = ['', '| 2 | b | idea | - |\n'].map(
    (added) => parse(`${HEADER}\n${added}| 1 | a | idea (blocked by 2) | 3 |`).features.rows,
  );
  expect(after.deps).toBe(before.deps);
  expect([before, after].map(({ line, relations }) => [line, relations[0].line])).toEqual([
    [2, 2],
    [3, 3],
  ]);
});
