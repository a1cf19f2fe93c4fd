import { expect, test } from '@jest/globals';
import { readmeExample, runExample } from '@workflow-status/fixtures';

test('the README example prints what it says', () => {
  const { code, output } = readmeExample(new URL('../README.md', import.meta.url));
  expect(runExample(code, new URL('..', import.meta.url), '.')).toBe(output);
});
