import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { readmeExample, runExample } from '@workflow-status/fixtures';
import { DIAGNOSTIC_SEVERITY } from './index.js';

test('the README example prints what it says', () => {
  const { code, output } = readmeExample(new URL('../README.md', import.meta.url));
  expect(runExample(code, new URL('..', import.meta.url), '.')).toBe(output);
});

test('the reference lists every diagnostic with its severity', () => {
  const reference = fs.readFileSync(new URL('../../../docs/documents.md', import.meta.url), 'utf8');
  const listed = [...reference.matchAll(/^\| `([a-z0-9-]+)` \| (error|warning) \|/gm)].map((match) => match.slice(1));
  expect(Object.fromEntries(listed)).toMatchObject(DIAGNOSTIC_SEVERITY);
});
