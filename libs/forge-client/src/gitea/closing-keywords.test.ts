import { expect, it } from '@jest/globals';
import { closedBy } from './closing-keywords.js';

it.each([
  ['Closes #4, and fixes: #5.\r\n(Resolved #6)', [4, 5, 6]],
  ['fix acme/shop#4, fix acme/api#5', [4]],
  ['Like #4. It prefixes #5, and fixes #6a7b8c.', []],
  ['Write `closes #4`:\n```\ncloses #5\n```\ncloses #6', [6]],
])('%j closes %j', (text, numbers) => {
  expect(closedBy(text, 'Acme/Shop')).toEqual(numbers);
});
