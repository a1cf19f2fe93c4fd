import { expect, it } from '@jest/globals';
import { hasLabel } from './index.js';

it.each([
  [['urgent'], true],
  [['bug', 'FIX-NEXT'], true],
  [['fix'], false],
  [[], false],
])('an issue labelled Urgent and fix-next has one of %j: %s', (names, expected) => {
  expect(hasLabel({ labels: ['Urgent', 'fix-next'] }, ...names)).toBe(expected);
});
