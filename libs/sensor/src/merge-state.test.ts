import { expect, test } from '@jest/globals';
import { mergeState, unitPull } from './merge-state.js';

test.each([
  [false, false, null, false, 'unfinished'],
  [false, false, 'closed', false, 'unfinished'],
  [false, false, 'merged', false, 'stale-row'],
  [false, false, 'merged', true, 'unfinished'],
  [true, true, 'open', true, 'pr-open'],
  [true, true, 'closed', false, 'pr-closed'],
  [true, false, 'merged', false, 'merged'],
  [true, true, null, false, 'merged-by-row'],
  [true, false, null, false, 'unproven'],
])('done %s, on default %s, PR %s, any open %s: %s', (done, doneOnDefault, pullState, anyOpen, state) => {
  expect(mergeState({ done, doneOnDefault, pullState, anyOpen })).toBe(state);
});

test('the link wins, then an open pull request, then the newest', () => {
  const [open, closed, merged] = ['open', 'closed', 'merged'].map((state, n) => ({ number: n + 1, state, url: null }));
  const pick = (link, pulls) => unitPull(link, new Map(), pulls)?.number;
  expect([
    pick({ number: 7, url: null }, [open]),
    pick(null, [open, closed]),
    pick(null, [closed, merged]),
    pick(null, []),
  ]).toEqual([7, 1, 3, undefined]);
});
