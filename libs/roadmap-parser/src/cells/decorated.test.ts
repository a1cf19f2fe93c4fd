// However a clean cell is decorated, it reads the same; or there is a diagnostic, and it lets nothing through.
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { RUNS } from '../../test/arbitraries.js';
import { FEATURES, features, LEDGER, row } from '../../test/documents.js';
import {
  parseFindings,
  parsePhases,
  parsePlainRoadmap,
  resolveDependencies,
  resolvePlainDependencies,
} from '../index.js';

const fullWidth = (text) => text.replace(/[!-{]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));
const templates = (list) => list.split(' ¦ ').map((template) => (text) => template.replace('§', () => text));

/** These leave a cell's meaning plain to any reader, so one of them alone must change nothing. */
const HARMLESS = [
  ...templates(
    '**§** ¦ _§_ ¦ `§` ¦ <b>§</b> ¦ <span class="a">§</span> ¦ \u200b§\u2060 ¦ &nbsp;§ ¦ 🎉 § ¦ § ✨ ¦ • § ¦ §¹ ¦ ~~old~~ § ¦ § <!-- 7 --> ¦ § (asked Ana) ¦ § (a soft-delete of the reverted index)',
  ),
  (text) => text.toUpperCase(),
  (text) => text.replaceAll(' ', '\u3000'),
  fullWidth,
];
const DOUBTFUL = templates(
  '- § ¦ 1. § ¦ -> § ¦ — § ¦ > § ¦ [§] ¦ (§) ¦ "§" ¦ §. ¦ §? ¦ §<br> ¦ [§](notes.md) ¦ § — by Ana ¦ §: see the log ¦ § (unclosed ¦ §) ¦ not § ¦ almost § ¦ § maybe ¦ § or so ¦ §-ish ¦ none § ¦ soft § ¦ § 已 ¦ § (reverted) ¦ §, but not yet ¦ § (no longer soft) ¦ ❌ § ¦ ✅ § ¦ § ✅ ¦ [ ] § ¦ [x] § ¦ ⚠️ §',
);
const decorations = fc.array(fc.constantFrom(...HARMLESS, ...DOUBTFUL), { minLength: 1, maxLength: 3 });

const statusOf = ({ rows: [unit], diagnostics }) => ({
  answer: [unit.status, unit.shelved, unit.provesMerge],
  isHeld:
    diagnostics.length > 0 &&
    (unit.statusDoubt || (unit.unknownStatus && unit.form === 'row')) &&
    unit.status !== 'done' &&
    unit.shelved === null,
});
const OTHERS = ['01', '02', '03'].map((number) => row(number, 'a', 'idea', '', '')).join('');

/** For each kind of cell: its clean forms, and how it is read. */
const KINDS = {
  status: {
    cells: [
      'idea',
      'defined',
      'planned',
      'in-progress',
      'done',
      'Not started',
      'pending review',
      'on hold',
      'cancelled',
    ],
    read: (cell) => statusOf(features(FEATURES + row('01', 'a', cell, '', ''))),
  },
  'plain status': {
    cells: ['To do', 'Doing', 'Completed', 'In review', 'Blocked'],
    read: (cell) => statusOf(parsePlainRoadmap(FEATURES + row('01', 'a', cell, '', ''), 'f')),
  },
  dependencies: {
    cells: ['01', '01, 02', '01 02', '01–03', '#1', '01-a; 02', '03 (soft) · 01'],
    read(cell) {
      const { rows, diagnostics } = features(FEATURES + row('09', 'a', 'planned', cell, '') + OTHERS);
      const resolved = resolveDependencies(rows);
      const isStuck = rows[0].unreadableDeps.length + resolved.unknown[0].length > 0;
      return { answer: resolved.edges[0], isHeld: isStuck && diagnostics.length + resolved.diagnostics.length > 0 };
    },
  },
  'plain dependencies': {
    cells: ['01', '#1, 02', '01 + 02'],
    read(cell) {
      const resolved = resolvePlainDependencies(
        parsePlainRoadmap(FEATURES + row('09', 'a', 'todo', cell, '') + OTHERS, 'f').rows,
      );
      return { answer: resolved.edges[0], isHeld: resolved.unknown[0].length > 0 && resolved.diagnostics.length > 0 };
    },
  },
  folded: {
    cells: ['no', 'yes', 'ignore', 'not yet'],
    read(cell) {
      const { findings, diagnostics } = parseFindings(LEDGER + row('F1', 'a', 'a', 'low', 'fix-now', 'a', cell), 'f');
      return { answer: findings[0].open, isHeld: findings[0].open && diagnostics.length > 0 };
    },
  },
};

test.each(Object.entries(KINDS))('a harmless decoration changes no %s cell', (_, { cells, read }) => {
  const changed = cells.flatMap((cell) =>
    HARMLESS.map((decorate) => decorate(cell)).filter(
      (typed) => JSON.stringify(read(typed)) !== JSON.stringify(read(cell)),
    ),
  );
  expect(changed).toEqual([]);
});

test.each(Object.entries(KINDS))('a decorated %s cell reads the same or is held', (_, { cells, read }) => {
  const typing = fc
    .tuple(fc.constantFrom(...cells), decorations)
    .map(([cell, steps]) => [cell, steps.reduce((text, decorate) => decorate(text), cell)]);
  const property = fc.property(typing, ([cell, typed]) => {
    // `— (03 is only related)` is a value and its note, and no decorated 03.
    fc.pre(!/(?:none|[—-])\W*\(/i.test(typed.normalize('NFKC')));
    const { answer, isHeld } = read(typed);
    return isHeld || JSON.stringify(answer) === JSON.stringify(read(cell).answer);
  });
  fc.assert(property, RUNS);
});

test('a decorated open task keeps its phase open', () => {
  const box = fc.constantFrom('[ ]', '[]', '[~]', '[WIP]', '[QA]', '☐', '⬜');
  const wrap = fc.constantFrom(
    (text) => text,
    fullWidth,
    ...templates('**§** ¦ `§` ¦ <b>§</b> ¦ \u200b§ ¦ 🎉 § ¦ 2. §'),
  );
  const bullet = fc.constantFrom('- ', '* ', '   1) ', '\t+ ', '• ', '– ', '> - ', '- - ');
  const heading = fc.constantFrom(
    '## P2',
    '##P2',
    '## **P2** — b',
    '## P2.1',
    '## Phase 2 b',
    '# P2',
    '## Ｐ２：b',
    '## 🚧 P2. b',
    '## Step 2',
  );
  const property = fc.property(heading, bullet, wrap, box, (title, marker, decorate, mark) => {
    const { firstOpen, unreadable, diagnostics } = parsePhases({
      tasks: { file: 'f', text: `## P1\n- [x] a\n${title}\n- [x] b\n${marker}${decorate(mark)} c` },
    });
    return firstOpen?.id === 'P2' || (unreadable && diagnostics.length > 0);
  });
  fc.assert(property, RUNS);
});
