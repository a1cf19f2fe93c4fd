import { describe, expect, test } from '@jest/globals';
import { features, problems, table } from '../../test/documents.js';
import { parsePlainRoadmap, resolveDependencies, resolvePlainDependencies, resolveRelations } from '../index.js';
import { parseBacklogTask } from '../tools/backlog.js';
import { parseChangeMetadata, parseChangeProposal } from '../tools/openspec.js';
import { parseFeatureSpec } from '../tools/speckit.js';

const resolve = (text, options) => resolvePlainDependencies(parsePlainRoadmap(text, 'ROADMAP.md', options).rows);
const two = (header, first, second, status = 'todo') =>
  table(`ID | Feature | Status | ${header}`, `1 | Cards | todo | ${first}`, `2 | Refunds | ${status} | ${second}`);
const list = (note) => `- [ ] Cards\n- [ ] Refunds ${note}\n`;

describe('in a plain roadmap', () => {
  test.each([
    ...['Depends on 1', 'Small. Needs Cards first', 'after 1 lands', 'blocked by #1, which is late'].map((note) =>
      two('Notes', '', note),
    ),
    ...['Blocks', 'Unblocks', 'Required by', '\x1b[31mBlocks\x1b[0m'].map((header) => two(header, 'Refunds', '')),
    two('Notes', 'blocks 2', ''),
    two('Builds on', '', 'Node 20, Cards'),
    two('Remarks', '', 'after 1'),
    two('Notes', '', '', 'todo (blocked by #1)'),
    `${two('Notes', '', '')}## 2. Refunds\n\n**Depends on:** 1\n`,
    `${two('Notes', '', '')}## Refunds\n\n**Requires**:\n- Redis\n- Cards\n`,
    ...['(after Cards ships)', '(blocked-by: Cards)', '— once Cards is merged', 'after Cards'].map(list),
  ])('%j is a dependency', (text) => {
    expect(resolve(text)).toMatchObject({ edges: [[], [0]], unknownRelations: [], diagnostics: [] });
  });

  test.each([
    ...['See also', 'Related', 'Points', 'Priority', 'Phase', 'Soft deps'].map((header) => two(header, '', '1')),
    two('Gewicht', '2', '1'),
    two('Bereich', 'Cards', 'Cards'),
    ...['stops after 1 retry', 'does not depend on 1', 'after 1 (soft)', 'PR #1', 'like Cards', 'in phase 1'].map(
      (note) => two('Notes', '', note),
    ),
    list('(requires Node 20)'),
  ])('%j holds nothing', (text) => {
    expect(resolve(text)).toMatchObject({ edges: [[], []], unknownRelations: [], diagnostics: [] });
  });

  test.each([
    [two('Vorgänger', '', '1'), 'Vorgänger', 4, '{"columns": {"dependsOn": "Vorgänger"}}'],
    [two('Notes', '', 'Depende de 1'), 'Depende de', 4, '{"relations": {"Depende de": "dependsOn"}}'],
    [list('(nach Cards)'), 'nach', 2, '{"relations": {"nach": "dependsOn"}}'],
  ])('%j is a question, which the config answers', (text, words, line, config) => {
    const asked = resolve(text);
    expect(asked.unknownRelations).toMatchObject([
      { holder: 1, target: 0, words, line, config, message: expect.stringContaining(config) },
    ]);
    expect(problems(asked)).toEqual([`unknown-relation:${line}`]);
    expect(resolve(text, JSON.parse(config))).toMatchObject({ edges: [[], [0]], unknownRelations: [] });
    expect(resolve(text, { relations: { [words]: 'blocks' } })).toMatchObject({ edges: [[1], []] });
    expect(resolve(text, { relations: { [words]: 'none' } })).toMatchObject({ edges: [[], []], unknownRelations: [] });
  });

  test('a note may wait for an issue', () => {
    expect(resolve(two('Notes', '', 'blocked by #40')).issues).toEqual([[], [40]]);
  });
});

test('a numbered row names others in its status, its summary and its other columns', () => {
  const rows = [
    '01 | a | planned | | | 02',
    '02 | b | planned | | | ',
    '03 | c | planned (after 02) | | Depends on 01 | ',
  ];
  const { edges } = resolveDependencies(
    features(table('NN | Slug | Status | Depends on | Summary | Blocks', ...rows)).rows,
  );
  expect(edges).toEqual([[], [0], [1, 0]]);
});

describe("in the tools' files", () => {
  /** What a unit with these relations is to the unit called `name`. */
  function outcome(parsed, name) {
    const relations = Array.isArray(parsed.relations) ? parsed.relations : parsed.relations();
    const find = (written) => (written.toLowerCase() === name ? [0] : []);
    const { edges, unknownRelations } = resolveRelations([{ id: name }, { id: 'b', relations }], [[], []], find);
    return edges[1].length > 0 ? 'waits' : edges[0].length > 0 ? 'blocks' : (unknownRelations[0]?.words ?? 'nothing');
  }
  const task = (head, body = '') => parseBacklogTask(`---\nid: TASK-2\nstatus: To Do\n${head}\n---\n${body}\n`, 'f');

  test.each(['dependsOn: [task-1]', 'blocked_by:\n  - task-1', 'depends-on: "task-1" # why'])('%j lists ids', (key) => {
    expect([task(key).dependencies, parseChangeMetadata(key, 'f').dependsOn]).toEqual([['task-1'], ['task-1']]);
  });

  test.each([
    ['blocks: [task-1]', '', 'blocks'],
    ['after: task-1', '', 'waits'],
    ['vorher: [task-1]', '', 'vorher'],
    ['references: [task-1]\nparent_task_id: task-1', '', 'nothing'],
    ['title: Refunds (needs task-1)', '', 'waits'],
    ['', 'This work is blocked by TASK-1, which adds the table.', 'waits'],
    ['', '## Dependencies\n\n- TASK-1: the table', 'waits'],
    ['', 'Depende de TASK-1', 'Depende de'],
    ['', 'We keep the whole layer as it stands for now (per TASK-1).', 'nothing'],
    ['', 'TASK-3 depends on TASK-1', 'nothing'],
    ['', 'Start after TASK-1 lands.', 'waits'],
    ['', 'It denies all. (Amended after the TASK-1 review.)\n\nIntroduced by TASK-1', 'nothing'],
    ['', 'Follow-up to TASK-1\n\nWe saw this for the first time before TASK-1.', 'nothing'],
  ])('a task with %j and %j: %s', (head, body, expected) => expect(outcome(task(head, body), 'task-1')).toBe(expected));

  test('a spec and a proposal', () => {
    expect(outcome(parseFeatureSpec('# A\n**Requires**: 001\n', 'f'), '001')).toBe('waits');
    expect(outcome(parseFeatureSpec('# A\n## Stories\n- View cards\n', 'f'), 'cards')).toBe('nothing');
    expect(outcome(parseChangeProposal('## Why\nThis builds on `add-cards`.\n', 'f'), 'add-cards')).toBe('waits');
  });
});

test('a diagnostic says which row it is about, though rows from two copies share a line', () => {
  const header = 'NN | Slug | Status | Depends on | Summary';
  const numbered = ['01 | a | planned | 98 | ', '02 | b | planned | 99 | '].flatMap(
    (row) => features(table(header, row)).rows,
  );
  const plain = ['- [ ] A (depends on X)', '- [ ] B (depends on Y)'].flatMap(
    (text) => parsePlainRoadmap(text, 'f').rows,
  );
  for (const { diagnostics } of [resolveDependencies(numbered), resolvePlainDependencies(plain)]) {
    expect(diagnostics.map(({ row }) => row)).toEqual([0, 1]);
  }
});
