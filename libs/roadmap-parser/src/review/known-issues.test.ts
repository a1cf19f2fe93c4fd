import { expect, test } from '@jest/globals';
import { parseKnownIssues, reportDate } from '../index.js';

const entries = (text) => parseKnownIssues(text, 'f').entries.map(({ title, linked }) => [title, linked]);
const TABLE = '| # | Item | Why deferred |\n|-|-|-|\n';

test.each([
  [
    '- empty-file edge\n- slow, see #70',
    [
      ['empty-file edge', false],
      ['slow, see #70', true],
    ],
  ],
  ['## Bugs\n- **B-02 — Quotes:** lost\n  - see https://x/issues/7', [['B-02 — Quotes', true]]],
  [
    '1. first line\n   wrapped #7\n2. other\n\nProse about #8.',
    [
      ['first line', true],
      ['other', false],
    ],
  ],
  ['- a\n  after PR #7 and [#8](https://x/pull/8)', [['a', false]]],
  ['- UNRESOLVED race', [['UNRESOLVED race', false]]],
  [
    `${TABLE}| #1 | Quotes | later |\n| 2 | Tabs | #70 |`,
    [
      ['Quotes', false],
      ['Tabs', true],
    ],
  ],
  ['| No | What |\n|-|-|\n| 1 | Quotes |', [['Quotes', false]]],
  ['(none yet)', []],
  [
    `- [x] ticked\n- ~~struck~~\n- None so far\n- **B-01:** x\n  RESOLVED in P2\n\n${TABLE}| 1 | ~~gone~~ | x |\n| — | — | — |`,
    [],
  ],
])('%j', (text, expected) => expect(entries(text)).toEqual(expected));

test.each([
  ['docs/features/SHIP_REPORT_2026-02-20.md', '**Run date:** 2026-01-01', '2026-02-20'],
  ['3-2026-02-21.md', null, '2026-02-21'],
  ['SHIP_REPORT.md', 'Since 2025-01-01.\n**Run date:** 2026-02-22', '2026-02-22'],
  ['3.md', '# PRODUCT AUDIT 3 — shop — 2026-02-23', '2026-02-23'],
  ['2026-01-01/SHIP_REPORT_2026-13-40.md', '# Report', null],
  ['SHIP_REPORT.md', null, null],
])('the date of %s', (name, text, date) => expect(reportDate(name, text)).toBe(date));
