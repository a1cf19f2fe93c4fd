import { expect, test } from '@jest/globals';
import { DIAGNOSTIC_SEVERITY } from '@workflow-status/roadmap-parser';
import fs from 'node:fs';
import { SEVERITIES } from './diagnostics.js';

const CODES = { ...DIAGNOSTIC_SEVERITY, ...SEVERITIES };

test('the reference lists every diagnostic code with its severity', () => {
  const page = fs.readFileSync(new URL('../../../../docs/reference/diagnostics.md', import.meta.url), 'utf8');
  const codesUnder = (heading) =>
    page
      .split(`## ${heading}\n`)[1]
      .split('\n#')[0]
      .match(/(?<=`)[a-z0-9-]+(?=`)/g);
  const listed = [
    ...codesUnder('Errors').map((code) => [code, 'error']),
    ...codesUnder('Warnings').map((code) => [code, 'warning']),
  ];
  expect(Object.fromEntries(listed)).toEqual(CODES);
});

test('no diagnostic is made with a code that the two tables lack', () => {
  const sources = ['sensor', 'roadmap-parser'].flatMap((lib) => {
    const folder = new URL(`../../../${lib}/src/`, import.meta.url);
    const files = fs.readdirSync(folder, { recursive: true }).filter((file) => /(?<!\.test)\.ts$/.test(file));
    return files.map((file) => fs.readFileSync(new URL(file, folder), 'utf8'));
  });
  const written = sources.flatMap((text) => text.match(/(?<=code: ')[\w-]+(?=',\s+severity\b)/g) ?? []);
  expect(written.length).toBeGreaterThan(0);
  expect(written.filter((code) => !(code in CODES))).toEqual([]);
});
