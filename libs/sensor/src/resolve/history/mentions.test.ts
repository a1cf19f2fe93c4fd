import { expect, test } from '@jest/globals';
import { namesOfWorkDone } from './mentions.js';

test.each([
  ['Fix the sidebar (task-1) (#62)', true],
  ['TASK-001: Sidebar', true],
  ['Merge pull request #5 from ana/tasks/task-1-sidebar', true],
  ['Sidebar\n\nCloses TASK-1', true],
  ['Sidebar (#62)\n\n* TASK-1: draw it\n* tidy', true],
  ['Sidebar\n\n* feat(task-1): draw it', true],
  ['Fix the sidebar (task-10)', false],
  ['Fix the sidebar (task-1.2)', false],
  ['Sidebar\n\nFollow-up: TASK-1', false],
  ['Sidebar\n\nFollow-ups:\n- TASK-1 draws the rest', false],
  ['Sidebar\n\nThe rest is slow, as TASK-1 explains.', false],
  ['Sidebar, and file TASK-1 for the rest', false],
  ['Prepare for TASK-1', false],
  ['Revert "TASK-1: Sidebar"', false],
])('%j says that it did TASK-1: %s', (message, expected) => {
  expect(namesOfWorkDone(message).includes('task-1')).toBe(expected);
});

test('an id counts whole, and one plain word never does', () => {
  expect(namesOfWorkDone('Do add-otp-page and search')).toEqual(['add-otp-page']);
});
