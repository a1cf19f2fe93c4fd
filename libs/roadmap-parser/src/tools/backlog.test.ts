import { describe, expect, test } from '@jest/globals';
import { comparableId, parseBacklogConfig, parseBacklogTask, printedId } from './backlog.js';

const TASK = `---
id: task-007
title: 'Export: invoices'
status: To Do
assignee: @ana
reporter: @bo
dependencies:
  - task-003
  - 1.10
priority: high
ordinal: 2000
---
## Acceptance Criteria
<!-- AC:BEGIN -->
- [x] #1 A CSV is written
  - [ ] a detail
- [ ] Totals match
<!-- AC:END -->
## Definition of Done
<!-- DOD:BEGIN -->
- [ ] #1 Tests pass
<!-- DOD:END -->
`;

const read = (text) => parseBacklogTask(text, 'task.md');

describe('a task', () => {
  test.each([
    ['as written', TASK],
    ['with a BOM and CRLF', `\ufeff${TASK.replaceAll('\n', '\r\n')}`],
    ['with no-break spaces', TASK.replaceAll(' ', '\xa0')],
    ['with other capitals', TASK.replace('status:', 'Status:')],
  ])('is read %s', (_, text) => {
    expect(read(text)).toEqual({
      id: 'task-007',
      title: 'Export: invoices',
      status: 'To Do',
      statusLine: 4,
      assignees: ['@ana'],
      dependencies: ['task-003', '1.10'],
      priority: 'high',
      ordinal: 2000,
      labels: [],
      milestone: null,
      parent: null,
      relations: expect.any(Function),
      hasDefinitionOfDone: true,
      reason: null,
      criteria: [
        { line: 15, text: 'A CSV is written', done: true },
        { line: 17, text: 'Totals match', done: false },
      ],
      diagnostics: [],
    });
  });

  test.each(["[@ana, '@bo']", '[ @ana,@bo ]', '\n  - @ana\n  - "@bo"'])('may have the assignees %j', (value) => {
    expect(read(`---\nassignee: ${value}\n---\n`)).toMatchObject({ assignees: ['@ana', '@bo'], diagnostics: [] });
  });

  test('with no markers has its criteria under the heading, but not under one that its notes quote', () => {
    const notes = '<!-- SECTION:NOTES:BEGIN -->\n## Acceptance Criteria\n- [ ] c\n<!-- SECTION:NOTES:END -->\n';
    const { criteria } = read(`---\nid: 1\n---\n## Acceptance criteria\n- [x] a\n## Plan\n- [ ] b\n${notes}`);
    expect(criteria.map(({ text }) => text)).toEqual(['a']);
  });

  test('is warned of a box that Backlog.md does not count', () => {
    expect(read(TASK.replace('[x]', '[X]'))).toMatchObject({
      criteria: [{ done: false }],
      diagnostics: [{ code: 'stray-task', severity: 'warning', line: 15 }],
    });
  });

  test('keeps a dependency that is not written as a list', () => {
    expect(read('---\ndependencies: task-3\n---\n').dependencies).toEqual(['task-3']);
  });

  test.each([
    ['# Only a title\n', 'unreadable-file', 1],
    ['---\nid: task-1\n', 'unreadable-file', 1],
    ['---\nid: [task-2\n---\n', 'unreadable-file', 2],
    ['---\nid: 1\ntitle: Fix: this\n---\n', 'unreadable-file', 3],
    ['---\nid: 1\ndependencies:\n  - task-1: first\n---\n', 'unreadable-dependency', 3],
    ['---\nid: 1\n---\n<<<<<<< HEAD\n', 'merge-conflict', 4],
  ])('%j is reported', (text, code, line) => {
    expect(read(text).diagnostics).toMatchObject([{ code, line, severity: 'error' }]);
  });
});

test('ids are printed in capitals, and compared without leading zeros', () => {
  expect(['task-003', '3', 'back-3.01'].map((id) => printedId(id, 'task'))).toEqual([
    'TASK-003',
    'TASK-3',
    'BACK-3.01',
  ]);
  expect(['task-003', '03', 'back-30.01', 'task-0'].map((id) => comparableId(id, 'task'))).toEqual([
    'TASK-3',
    'TASK-3',
    'BACK-30.1',
    'TASK-0',
  ]);
});

test('the config has defaults, and tolerates what Backlog.md does in other keys', () => {
  expect(parseBacklogConfig('project_name: "a "b""\n', 'config.yml')).toEqual({
    statuses: ['To Do', 'In Progress', 'Done'],
    priorities: ['high', 'medium', 'low'],
    prefix: 'task',
    directory: null,
    diagnostics: [],
  });
  expect(parseBacklogConfig('statuses:\n  - New\n  - Live\ntask_prefix: "web"\n', 'config.yml')).toMatchObject({
    statuses: ['New', 'Live'],
    prefix: 'web',
  });
  expect(parseBacklogConfig('statuses: [New', 'config.yml').diagnostics).toMatchObject([{ code: 'unreadable-file' }]);
});
