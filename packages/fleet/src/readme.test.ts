import { expect, test } from '@jest/globals';
import { readmeExample, Repo, runExample } from '@workflow-status/fixtures';

test('the example prints what the README says', () => {
  const { code, output } = readmeExample(new URL('../README.md', import.meta.url));
  expect(runExample(code, new URL('..', import.meta.url), Repo.init().commit().dir)).toBe(output);
});
