import { plain } from '../text.js';

/** How big a unit is. */
export type Size = 'XS' | 'S' | 'M' | 'L';

const SIZES = new Map<string, Size>([
  ['xs', 'XS'],
  ['trivial', 'XS'],
  ['s', 'S'],
  ['small', 'S'],
  ['m', 'M'],
  ['standard', 'M'],
  ['medium', 'M'],
  ['l', 'L'],
  ['xl', 'L'],
  ['large', 'L'],
  ['xlarge', 'L'],
]);

/** The size that a text starts with. A template that still lists the choices, as `XS | S | M | L`, has none. */
export function readSize(text: string): Size | null {
  if (text === '') return null;
  const [, first = '', second = ''] = /^_?([a-z]+)(?: ?[|/,·] ?([a-z]+))?/.exec(plain(text).toLowerCase()) ?? [];
  return SIZES.has(second) ? null : (SIZES.get(first) ?? null);
}
