import { expect, test } from '@jest/globals';
import { parseBacklogTask } from './backlog.js';
import { parseChangeTasks } from './openspec.js';
import { isPlanTemplate, parseFeatureTasks } from './speckit.js';

const uncountedLines = (form) => {
  const text = `---\nid: TASK-1\n---\n## Acceptance Criteria\n- [x] a\n${form}\n`;
  return [parseChangeTasks, parseFeatureTasks, parseBacklogTask].map((parse) =>
    parse(text, 'f').uncounted.map(({ line }) => line),
  );
};

test.each(['> - [ ] b', '- ⬜ b', '| b | [ ] |'])('%j is an open task that no tool counts', (form) => {
  expect(uncountedLines(form)).toEqual([[6], [6], [6]]);
});

test.each(['- [ ] b', '> - [x] b', '- [P] runs in parallel', '- 📋 Notes', '- ⬜ = to do'])('%j is not', (form) => {
  expect(uncountedLines(form)).toEqual([[], [], []]);
});

test("Spec Kit's template is no plan, but a plan may keep its title", () => {
  const plans = ['', '## Summary\n[Extract from feature spec: the need]', '## Summary\nUse the store.'];
  expect(plans.map((body) => isPlanTemplate(`# Implementation Plan: [FEATURE]\n${body}`))).toEqual([true, true, false]);
});
