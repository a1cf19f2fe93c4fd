import { expect, test } from '@jest/globals';
import fs from 'node:fs';
import { ASSETS_FILE, assetsModule } from './assets.js';

test('generated/assets.js matches browser/ (else: npm run generate)', () => {
  expect(fs.readFileSync(ASSETS_FILE, 'utf8')).toBe(assetsModule());
});
