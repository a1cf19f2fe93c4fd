import { expect, test } from '@jest/globals';
import { FEATURES, features, LEDGER, parseEverything, row } from '../test/documents.js';

const SECTIONS = ['Size', 'Branch', 'Amendments', 'Capability closure', 'Depends on', 'Tasks', 'Progress log', 'Log'];

function inEveryPlace(text) {
  const inEachCell = (cells) => cells.map((_, at) => row(...cells.with(at, text))).join('');
  return [
    FEATURES + inEachCell(['01', 'a', 'done', '—', 'x']),
    row('Folder', 'Status', 'Issue', 'PR') + inEachCell(['1-a', 'done', '#1', '#2']),
    LEDGER + inEachCell(['F1', 'a', 'a', 'low', 'a', 'a', 'no']),
    SECTIONS.map((name) => `## ${name}\n- [x] ${text}\n`).join(''),
    `## P1 — ${text}\nStatus: ${text}\n${text}`,
  ];
}

// Nothing is timed: at these sizes a quadratic step would run for minutes.
test.each(['|', '`', '[', ']', '(', ')', '[a](', ' ', '<!--', '<', '*', '_', '-', '#', '~', '1', '\\|', '1,', '→'])(
  'reads 20,000 of %j',
  (piece) => {
    const diagnostics = inEveryPlace(`1${piece.repeat(20_000)}!`).flatMap(parseEverything);
    expect(diagnostics.filter(({ message }) => message.length > 600)).toEqual([]);
  },
);

test('reads a line of 5 MB', () => {
  const summary = 'word é '.repeat(750_000).trim();
  const text = FEATURES + row('01', 'a', 'done', '—', summary);
  expect(features(text).rows[0].summary === summary).toBe(true);
  expect(parseEverything(text).filter(({ message }) => message.length > 600)).toEqual([]);
});

test.each(['```a', '<!--'])('reads 100,000 lines of %s', (opener) => {
  expect(parseEverything(`${opener}\n`.repeat(100_000))[1]).toMatchObject({
    code: expect.stringMatching(/^unclosed-/),
    line: 1,
  });
});
