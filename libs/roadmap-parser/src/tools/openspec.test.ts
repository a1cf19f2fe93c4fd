import { describe, expect, test } from '@jest/globals';
import { parseChangeMetadata, parseChangeSchema, parseChangeTasks, parseOpenSpecConfig } from './openspec.js';

const marks = (text) => parseChangeTasks(text, 'tasks.md').tasks.map(({ done }) => done);

describe('tasks', () => {
  test.each(['- [x] a', '* [X] b', '- [ x ] c', '-[x]', '\ufeff- [x] a\r\n'])('%j is done', (line) => {
    expect(marks(line)).toEqual([true]);
  });

  test.each(['1. [ ] d', '  + [~] e', '- [] f', '```\n- [ ] g\n```', '- [ ](later)'])('%j is open', (line) => {
    expect(marks(line)).toEqual([false]);
  });

  test.each(['- [WIP] h', '- [A](url)', '- [x][ref]', '- [](url)', '[x] bare'])('%j is no task', (line) => {
    expect(marks(line)).toEqual([]);
  });

  test('a merge conflict and UTF-16 are reported', () => {
    const codes = (text) => parseChangeTasks(text, 'tasks.md').diagnostics.map(({ code, line }) => [code, line]);
    expect(codes('- [x] a\n<<<<<<< HEAD\n')).toEqual([['merge-conflict', 2]]);
    expect(codes('-\0 \0[\0')).toEqual([['not-utf8', null]]);
  });
});

describe('.openspec.yaml', () => {
  const read = (text) => parseChangeMetadata(text, '.openspec.yaml');

  test.each([
    'depends_on: [a, b]',
    'depends_on:\n  - a\n\n  - "b" # why',
    'depends_on:\r\n- a\r\n- b\r\ngoal: not: valid: yaml\r\n',
    '\ufeffDepends_On: a, b',
    '{ depends_on: [a, b] }',
  ])('%j names two changes', (text) => {
    expect(read(text)).toMatchObject({ schema: null, dependsOn: ['a', 'b'], diagnostics: [] });
  });

  test.each(['', '# nothing', 'depends_on:', 'depends_on: ~', 'depends_on: []'])('%j names none', (text) => {
    expect(read(text)).toMatchObject({ schema: null, dependsOn: [], diagnostics: [] });
  });

  test.each([
    ['schema: x\ndepends_on: { a: 1 }', 'unreadable-dependency', 2],
    ['created: 2026-01-01\ndepends_on: [a', 'unreadable-file', 2],
    ['depends_on: [a]\ndepends_on: [b]', 'unreadable-file', 2],
    ['just words', 'unreadable-file', null],
  ])('%j never passes for no dependency', (text, code, line) => {
    expect(read(text).diagnostics).toMatchObject([{ code, line, severity: 'error' }]);
  });
});

test('the config gives its schema, whatever its context holds', () => {
  const text = 'schema: lean\ncontext: |\n  store: not this\nrules:\n  tasks:\n    - bad: yaml: here\n';
  expect(parseOpenSpecConfig(text, 'config.yaml')).toEqual({ schema: 'lean', store: null, diagnostics: [] });
});

describe('a custom schema', () => {
  const artifacts = 'artifacts:\n  - { id: brief, generates: brief.md }\n  - { id: tasks, generates: "steps/*.md" }\n';

  test.each([
    ['apply:\n  tracks: brief.md', 'brief.md'],
    ['apply:\n  tracks: other.md', null],
    ['', 'steps/*.md'],
  ])('with %j tracks %j', (apply, tracks) => {
    expect(parseChangeSchema(artifacts + apply, 'schema.yaml')).toEqual({
      artifacts: ['brief.md', 'steps/*.md'],
      tracks,
      diagnostics: [],
    });
  });

  test('needs artifacts', () => {
    expect(parseChangeSchema('name: x', 'schema.yaml').diagnostics).toMatchObject([{ code: 'unreadable-file' }]);
  });
});
