import { expect, test } from '@jest/globals';
import fs from 'node:fs';

const textOf = (path) => fs.readFileSync(new URL(path, import.meta.url), 'utf8');

test('the manual lists every hold, and no other', () => {
  const types = textOf('hold.ts').match(/export type (?:Run|Unit)HoldCode =[^;]+/g);
  const entries = textOf('../../../../docs/reference/holds.md').match(/^- `[^:]+|the hold `[^`]+`/gm);
  const codesIn = (texts) => texts.flatMap((text) => text.match(/(?<=['`])[a-z-]+(?=['`])/g)).sort();
  expect(codesIn(entries)).toEqual(codesIn(types));
});
