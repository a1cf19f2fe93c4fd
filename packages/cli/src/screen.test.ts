import { expect, test } from '@jest/globals';
import { PassThrough } from 'node:stream';
import { frame, Screen } from './screen.js';

test('a report that fits is shown whole, as is any on a terminal of unknown size', () => {
  expect(frame('a\n\nb\n', null, { rows: 4, columns: 60 })).toBe('a\n\nb\nWatching; Ctrl-C stops.');
  expect(frame('a\nb\n', 'bad config', { rows: 0, columns: 0 })).toBe('a\nb\nProblem: bad config');
});

test.each([
  ['x'.repeat(41), 2],
  ['漢'.repeat(21), 2],
  [`\u001b[1m${'x'.repeat(40)}\u001b[0m`, 1],
])('the head is kept, counting the rows that %j wraps to', (line, hidden) => {
  expect(frame(`${line}\nb\nc\n`, null, { rows: 3, columns: 40 }).split('\n')).toEqual([
    ...[line, 'b'].slice(0, 3 - hidden),
    `… ${hidden} more lines. Watching; Ctrl-C stops.`,
  ]);
});

test('a resize redraws, and closing leaves the whole report on the normal screen', () => {
  const report = 'a\nb\nc\nd\n';
  const stdout = Object.assign(new PassThrough({ encoding: 'utf8' }), { rows: 200, columns: 200 });
  const screen = new Screen({ stdout, env: {} });
  screen.show(report);
  expect(stdout.read()).toBe(`\u001b[?1049h\u001b[H\u001b[J${report}Watching; Ctrl-C stops.`);
  Object.assign(stdout, { rows: 3 }).emit('resize');
  expect(stdout.read().split('\n')).toHaveLength(3);
  screen.close();
  expect(stdout.read()).toBe(`\u001b[?1049l${report}`);
});
