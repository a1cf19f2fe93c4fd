import { expect, it } from '@jest/globals';
import { readmeExample, Repo, runExample } from '@workflow-status/fixtures';

it('prints what the README says', () => {
  const { code, output } = readmeExample(new URL('../README.md', import.meta.url));
  const repo = Repo.init().commit({ 'README.md': '# Example\n' });
  expect(runExample(code, new URL('..', import.meta.url), repo.dir)).toBe(output);
});
