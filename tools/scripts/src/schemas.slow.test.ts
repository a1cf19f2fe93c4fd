import { expect, test } from '@jest/globals';
import fs from 'node:fs';
import { generatedFiles, schemaPackages } from './schemas.js';

test.each(schemaPackages())('%s/generated matches its types (else: npm run generate)', (dir) => {
  const files = generatedFiles(dir);
  expect(files.size).toBeGreaterThan(0);
  for (const [file, text] of files) expect(fs.readFileSync(file, 'utf8')).toBe(text);
});
