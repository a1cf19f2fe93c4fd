import { describe, expect, test } from '@jest/globals';
import { parseFeatureSpec, parseFeatureTasks } from './speckit.js';

describe('spec.md', () => {
  const read = (head) => parseFeatureSpec(`# Feature Specification: Gift cards\n\n${head}\n`, 'spec.md');

  test('gives its title and its open questions', () => {
    expect(read('**Status**: Draft\n- FR-1 [NEEDS CLARIFICATION: which?]')).toMatchObject({
      title: 'Gift cards',
      dependsOn: [],
      openQuestions: 1,
      diagnostics: [],
    });
  });

  test.each([
    ['**Depends on**: 002-cards', ['002-cards']],
    ['**Depends On:** `002-cards` (for the table), 003 and mail.', ['002-cards', '003', 'mail']],
    ['- Depends on: [002-cards](../002-cards/spec.md); Spec 004 — the API', ['002-cards', '004']],
    ['**Depends on**: specs/002-cards/, ~~003-mail~~', ['002-cards']],
    ['**Depends on**:\n\n- 002-cards\n- 003-mail\n\nText', ['002-cards', '003-mail']],
    ['**Depends on**: None (002-cards is enough)', []],
    ['**Depends on**: —', []],
    ['<!-- **Depends on**: 002-cards -->', []],
    ['### User Story 2\n**Depends on**: User Story 1', []],
    ['## Dependencies\n- **Depends on**: Redis 7, FR-001, the table of 002-cards and spec 003', ['002-cards', '003']],
  ])('%j depends on %j', (head, dependsOn) => {
    expect(read(head)).toMatchObject({ dependsOn, diagnostics: [] });
  });

  test.each(['the payment API', '#192', 'nothing but the mailer'])('%j is not understood', (value) => {
    expect(read(`**Depends on**: ${value}`).diagnostics).toMatchObject([{ code: 'unreadable-dependency', line: 3 }]);
  });
});

describe('tasks.md', () => {
  const phases = (text) =>
    parseFeatureTasks(text, 'tasks.md').phases.map(({ id, tasks }) => [id, tasks.map(({ done }) => done)]);

  test('is cut into phases, and its legend and samples are no tasks', () => {
    const text = `# Tasks
## Phase 1: Setup
- [X] T001 Add the table
### Phase Dependencies
- [x] T002 Still the first phase
## 🎯 Phase 3a Buy a card
- [ ] T003 [P] [US1] Write the form
  - [~] T004 Half done
- [P] T005 Its box was left out
\`\`\`
- [ ] T000 A sample
\`\`\`
## Notes
- [P] means it can run alongside others
- [Story] names the story
- [ ] Tell the team
`;
    const expected = [
      ['1', [true, true]],
      ['3a', [false, false, false]],
      [null, [false]],
    ];
    expect(phases(text)).toEqual(expected);
    expect(phases(`\ufeff${text.replaceAll('\n', '\r\n')}`)).toEqual(expected);
  });

  test('has a task wherever a box of any kind stands before an id', () => {
    const text = '- [✅] T001 a\n- [WIP] T002 b\n[ ] T003 c\n- ✅ All of T001 is done\n| T001 | [ ] |\n';
    expect(phases(text)).toEqual([[null, [true, false, false]]]);
  });

  test('with tasks that have no boxes does not pass for an empty list', () => {
    const { diagnostics } = parseFeatureTasks('# Tasks\n### T001: Add the table\n', 'tasks.md');
    expect(diagnostics).toMatchObject([{ code: 'unreadable-file', line: 2 }]);
  });

  test('hides no open task behind a fence that is never closed', () => {
    const text = '- [x] T001 a\n```\n- [ ] T002 b\n';
    expect(phases(text)).toEqual([[null, [true, false]]]);
    expect(parseFeatureTasks(text, 'tasks.md').diagnostics).toMatchObject([{ code: 'unclosed-fence' }]);
  });
});
