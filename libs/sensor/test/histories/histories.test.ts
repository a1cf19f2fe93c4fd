// Random histories whose truth is known. `HISTORIES=2000` runs that many, and `HISTORIES=1@57` runs only seed 57.
import { expect, test } from '@jest/globals';
import fs from 'node:fs';
import { compare, DIALECTS } from './compare.js';

const [count, first = 0] = (process.env.HISTORIES ?? `${DIALECTS.length}`).split('@').map(Number);

test.each(Array.from({ length: count }, (_, at) => first + at))(
  'the history of seed %i is read right',
  async (seed) => {
    const { story, home, wrong } = await compare(seed);
    fs.rmSync(home, { recursive: true });
    expect(wrong.length === 0 ? '' : [...story, '', ...wrong].join('\n')).toBe('');
  },
);
