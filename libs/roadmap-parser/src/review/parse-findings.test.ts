import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { RUNS } from '../../test/arbitraries.js';
import { LEDGER, OTHER_SHA, problems, row, SHA } from '../../test/documents.js';
import { parseFindings, parseSpec } from '../index.js';

const DEFAULTS = {
  id: 'F1',
  file: 'a.ts:1',
  axis: 'style',
  severity: 'low',
  class: 'fix-now',
  route: 'fold it',
  folded: 'no',
};
const parse = (text) => parseFindings(text, 'review-findings.md');
const line = (cells) => row(...Object.values({ ...DEFAULTS, ...cells }));
const finding = (cells) => parse(LEDGER + line(cells)).findings[0];
const ids = ({ findings }) => findings.map(({ id }) => id);

test('a finding is a whole record', () => {
  expect(finding({ route: `fold\tit ${'x'.repeat(200)}` })).toEqual({
    id: 'F1',
    file: 'a.ts:1',
    axis: 'style',
    severity: 'low',
    severityCell: 'low',
    class: 'fix-now',
    route: `fold it ${'x'.repeat(200)}`,
    open: true,
    fixNow: true,
    postponed: false,
    linksIssue: false,
    routing: 'fold',
    laneRouting: 'fold',
    line: 3,
  });
});

test.each([
  'yes',
  '**Yes** · fold 1a2b3c4',
  'yes↳x',
  'ignore (owner)',
  '`false-positive`',
  'n/a',
  '—',
  '-',
  '',
  '✅ yes',
  '[x]',
  'fixed in 1a2b3c4',
  'TRUE',
  '~~no~~ yes',
  '— (same as F2)',
])('folded %j is closed', (folded) => {
  expect(finding({ folded })).toMatchObject({ open: false, fixNow: false });
});

test.each([
  'no',
  'partly',
  'yesterday',
  'yes · REOPENED',
  '- [ ]',
  '— not yet',
  '- no',
  '- (no (reverted))',
  '[ ] yes',
  'yes (partly)',
  'yes → no',
  '~~yes~~',
  'yes?',
  '— later',
])('folded %j is open', (folded) => expect(finding({ folded }).open).toBe(true));

test.each([
  ['high', 'high critical CRITICAL blocker crit h **High**'],
  ['med', 'med medium major WARNING m'],
  ['low', 'low minor suggestion L'],
])('%s is written %s', (severity, cells) => {
  for (const cell of cells.split(' ')) expect(finding({ severity: cell }).severity).toBe(severity);
});

test.each([
  [{ class: 'postpone' }, { fixNow: false, postponed: true, linksIssue: false }],
  [
    { class: 'postpone', route: 'tracked in #70' },
    { postponed: true, linksIssue: true },
  ],
  [{ class: 'ignore' }, { open: true, fixNow: false, postponed: false }],
  [{ class: 'intentional-tradeoff' }, { fixNow: false }],
])('%j is not work for now', (cells, expected) => expect(finding(cells)).toMatchObject(expected));

test.each([
  [{ route: 'then Replan in unit' }, 'replan', 'replan'],
  [{ class: 'plan-owner', route: 'needs a decision' }, 'replan', 'replan'],
  [{ class: 'decision-required' }, 'decision', 'decision'],
  [{ route: 'first surface the decision' }, 'decision', 'decision'],
  [{ route: 'product-owned: reword', class: 'plan' }, 'fold', 'product'],
  [{ route: 'ask the product owner' }, 'fold', 'fold'],
  [{ class: 'plan' }, 'fold', 'replan'],
  [{ class: 'product' }, 'fold', 'product'],
])('%j routes to %s, or %s in lane', (cells, routing, laneRouting) =>
  expect(finding(cells)).toMatchObject({ routing, laneRouting }),
);

test('reads every table, however it is kept', () => {
  const text = `${LEDGER}${line()}Ran \`a | b\`.\n\n${line({ id: 'B2' })}## Cycle 2\n${LEDGER.split('\n')[0].toUpperCase()}\n${line({ id: 'F-12-3' })}`;
  expect([ids(parse(text)), problems(parse(text))]).toEqual([['F1', 'B2', 'F-12-3'], []]);
});

test.each([
  ['ragged-row:3', LEDGER + line({ route: 'a | b', folded: 'yes' }), [{ route: 'a | b', open: false }]],
  ['ragged-row:3', LEDGER + row('F1', 'a.ts', 'style', 'low', 'fix-now', 'fold'), [{ open: true }]],
  [
    'unknown-severity:3',
    LEDGER + line({ severity: 'nit', route: 'replan-in-unit' }),
    [{ severity: null, routing: 'replan' }],
  ],
  ['unclear-folded:3', LEDGER + line({ folded: 'yes and no' }), [{ open: true }]],
  ['label-row:3', `${LEDGER}| Cycle 2 |`, []],
  ['unknown-table:1', `${row('ID', 'Sev', 'Folded')}|-|-|-|\n${row('F1', 'low', 'no')}`, []],
  ['row-without-header:4', `${LEDGER}## Cycle 2\n${line()}`, []],
  ['unclosed-fence:3', `${LEDGER}~~~\n${line()}`, [{ open: true }]],
])('%s', (problem, text, findings) => {
  expect(problems(parse(text))).toEqual([problem]);
  expect(parse(text).findings).toMatchObject(findings);
});

test.each([
  LEDGER.replace('id', 'Fn') + line(),
  LEDGER + line().replaceAll('|', '｜'),
  (LEDGER + line()).replace(/^\|/gm, '> |'),
  `${LEDGER}${line()}\n## F1\n- F1 is in a.ts:1, and low\n\n${row('Axis', 'Count')}|-|-|\n${row('style', '1')}`,
])('%j is read whole', (text) => expect(parse(text)).toMatchObject({ findings: [{ id: 'F1' }], unreadable: false }));

test.each(
  Object.entries({
    'pasted with tabs': `${Object.keys(DEFAULTS).join('\t')}\n${Object.values(DEFAULTS).join('\t')}`,
    'saved as CSV': Object.values({ ...DEFAULTS, id: '1' }).join(','),
    'a list': '- The key is not escaped in `csv.ts:18`',
    'an open box': `${LEDGER}\n- [ ] escape the key`,
    'a heading': `${LEDGER}${line()}### F2 — the key is not escaped`,
    'half a row': `${LEDGER}| F2 the key is not escaped |`,
    'another table': `${row('Nº', 'Gravedad')}|-|-|\n${row('1', 'alta')}`,
    'a row with no header': `${LEDGER}## Cycle 2\n${line()}`,
    'saved as UTF-16': Buffer.from(LEDGER + line(), 'utf16le').toString(),
  }),
)('a ledger that is %s is not an empty one', (_, text) => {
  expect([parse(text).unreadable, problems(parse(text)).length > 0]).toEqual([true, true]);
});

test.each(['', '# Findings\n\nNone so far.', '- none', `${LEDGER}| Cycle 2 |`])('%j is an empty ledger', (text) => {
  expect(parse(text)).toMatchObject({ findings: [], unreadable: false });
});

test.each([
  ['report-only', false],
  ['`Report only` (see F1)', false],
  ['not report-only', true],
  ['docs-only', true],
])('the impact %j', (impact, fixNow) => {
  const text = row(...Object.keys(DEFAULTS), 'impact') + line({ impact });
  expect(parse(text).findings).toMatchObject([{ open: true, fixNow }]);
});

test('the order of columns changes nothing', () => {
  const columns = Object.entries(DEFAULTS);
  const property = fc.property(fc.shuffledSubarray(columns, { minLength: columns.length }), (order) => {
    expect(parse(`${row(...order.map(([name]) => name))}|-|\n${row(...order.map(([, cell]) => cell))}`)).toEqual(
      parse(LEDGER + line()),
    );
  });
  fc.assert(property, RUNS);
});

describe('marks', () => {
  const review = (sha, verdict) => row('REVIEW-RAN', `HEAD ${sha} · cycle 2 · verdict ${verdict}`);

  test('are no findings, and the last review is the newest', () => {
    const marks = `${line({ id: 'vf-4' })}${line({ id: 'MARK' })}${row('gate-ran', `HEAD \`${SHA}\``, 'test || exit 1', 'exit 0')}${row('GATE-RAN', `HEAD ${OTHER_SHA}`)}`;
    expect(
      parse(`${LEDGER}${review(OTHER_SHA, 'REVIEW-FAIL')}${marks}## Cycle 2\n${review(SHA, 'REVIEW-PASS')}`),
    ).toEqual({
      carrier: 'ledger',
      findings: [],
      unreadable: false,
      diagnostics: [],
      reviewMark: { sha: SHA, verdict: 'REVIEW-PASS', line: 9 },
      gateMarks: [
        { sha: SHA, exit: 0 },
        { sha: OTHER_SHA, exit: null },
      ],
    });
  });

  test.each([
    [review(SHA, 'REVIEW-PASS') + review('1a2b3c4', 'REVIEW-FAIL'), 'unreadable-mark:2'],
    [`~~~\n${review(SHA, 'REVIEW-PASS')}`, 'unclosed-fence:1'],
  ])('prove nothing in %j', (text, problem) =>
    expect([parse(text).reviewMark, problems(parse(text))]).toEqual([null, [problem]]),
  );

  test('a finding about a mark is a finding', () => {
    expect(parse(LEDGER + line({ file: '`REVIEW-RAN`', route: `stale at HEAD ${SHA}` }))).toMatchObject({
      findings: [{ id: 'F1' }],
      reviewMark: null,
    });
  });
});

describe('in a SPEC', () => {
  test.each([
    [['impact'], ['blocking']],
    [[], []],
  ])('every row is open, and routes by how it starts (%j)', (column, cell) => {
    const header = row('id', 'S# / file:line', 'axis', 'severity', ...column, 'class', 'route');
    const rows = ['replan-in-unit: split', 'no replan-in-unit'].map((route) =>
      row('F1', 'S2 · a.ts:1', 'api', 'med', ...cell, 'source', route),
    );
    expect(parseSpec(`## Findings\n${header}${rows.join('')}`, 'f').findings).toMatchObject({
      carrier: 'spec',
      diagnostics: [],
      findings: [{ file: 'S2 · a.ts:1', class: 'source', open: true, routing: 'replan' }, { routing: 'fold' }],
    });
  });

  test('the marks are log lines', () => {
    const log = `- **R1** — review at HEAD ${OTHER_SHA}\n- **G1** — HEAD ${OTHER_SHA} · exit 1\n- **R2** — review at HEAD ${SHA} · verdict REVIEW-PASS · gate exit 0`;
    expect(parseSpec(`## Findings\n## Log\n${log}`, 'f').findings).toMatchObject({
      reviewMark: { sha: SHA, verdict: 'REVIEW-PASS', line: 5 },
      gateMarks: [
        { sha: OTHER_SHA, exit: 1 },
        { sha: SHA, exit: 0 },
      ],
    });
  });
});
