import { expect, test } from '@jest/globals';
import { flatten, isSafeSlug, sanitize } from './index.js';

test.each([
  ['  a \t\n b  ', 'a b'],
  ['a  b', 'a b'],
  ['a\x1b[31mb\x7f\x9bc', 'a [31mb c'],
  ['a\xadb\u200bc\u202ed\u2060e\u2069f\ufeff', 'a b c d e f'],
  ['a\u061cb\u{e0041}c', 'a b c'],
  ['café 😀', 'café 😀'],
])('flatten(%j)', (text, flat) => expect(flatten(text)).toBe(flat));

test('sanitize cuts only what is longer than 160', () => {
  expect(sanitize(` ${'a'.repeat(160)} `)).toBe('a'.repeat(160));
  expect(sanitize('a'.repeat(161))).toBe(`${'a'.repeat(159)}…`);
});

test.each(['a', '2fa', 'A.b_c-d'])('%j is a safe slug', (slug) => expect(isSafeSlug(slug)).toBe(true));

test.each(['', '..', '.git', '-rf', '_TEMPLATE', 'a/b', 'a\\b', 'a b', 'a\n', 'café', 'a;b', 'a'.repeat(201)])(
  '%j is no safe slug',
  (slug) => expect(isSafeSlug(slug)).toBe(false),
);
