import { expect, test } from '@jest/globals';
import { DIAGNOSTIC_SEVERITY } from '@workflow-status/roadmap-parser';
import fs from 'node:fs';
import { SEVERITIES } from './diagnostics.js';

test('the reference lists every diagnostic code with its severity', () => {
  const page = fs.readFileSync(new URL('../../../../docs/documents.md', import.meta.url), 'utf8');
  const listed = [...page.matchAll(/^\| `([a-z0-9-]+)` \| (error|warning) \|/gm)].map(([, code, severity]) => [
    code,
    severity,
  ]);
  expect(Object.fromEntries(listed)).toEqual({ ...DIAGNOSTIC_SEVERITY, ...SEVERITIES });
});
