import { expect, it } from '@jest/globals';
import { ciOf } from './checks.js';

it.each([
  ['CI / *', 'CI / test (push)', 'success', 'green'],
  ['CI / *', 'CI / test (push)', 'skipped', 'none'],
  ['CI / *', 'lint', 'skipped', 'pending'],
  ['CI / *', 'lint', 'failure', 'red'],
  ['a.c', 'abc', 'success', 'pending'],
  ['test', 'test-all', 'success', 'pending'],
  ['node-[!1]?', 'node-20', 'success', 'green'],
  ['node-[!1]?', 'node-18', 'success', 'pending'],
  ['c++ \\*', 'c++ *', 'success', 'green'],
  ['build [2026-01]', 'build [2026-01]', 'success', 'green'],
  ['build [2026-01]', 'build', 'success', 'pending'],
])('with %s required, %s at %s is %s', (glob, context, status, ci) => {
  expect(ciOf([{ context, status }], { enable_status_check: true, status_check_contexts: [glob] })).toBe(ci);
});
