import { expect, test } from '@jest/globals';
import { DIAGNOSTIC_SEVERITY } from '@workflow-status/roadmap-parser';
import fs from 'node:fs';
import { SEVERITIES } from './diagnostics.js';

test('the reference lists every diagnostic code with its severity', () => {
  const page = fs.readFileSync(new URL('../../../../docs/documents.md', import.meta.url), 'utf8');
  const codesUnder = (heading) =>
    page
      .split(`### ${heading}\n`)[1]
      .split('\n#')[0]
      .match(/(?<=`)[a-z0-9-]+(?=`)/g);
  const listed = [
    ...codesUnder('Errors').map((code) => [code, 'error']),
    ...codesUnder('Warnings').map((code) => [code, 'warning']),
  ];
  expect(Object.fromEntries(listed)).toEqual({ ...DIAGNOSTIC_SEVERITY, ...SEVERITIES });
});
