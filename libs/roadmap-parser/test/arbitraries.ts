import fc from 'fast-check';
import { FEATURES, LEDGER, SHA } from './documents.js';

/** `FUZZ_RUNS=200000` turns the quick, seeded properties into a long search with a fresh seed. */
export const RUNS = process.env.FUZZ_RUNS
  ? { numRuns: Number(process.env.FUZZ_RUNS) }
  : { numRuns: 300, seed: 20260301 };

const HEADINGS =
  'Fixes,Depends on,Findings,Log,Progress log,Tasks,Phases,Size,Branch,Amendments,Capability closure,Acceptance criteria,Contradictions,P1 — a,P2';
const WORDS = `01 2 #3 1-3 a done folded → pending soft fix high no yes REVIEW-RAN GATE-RAN Status: P1 **P1** **R1** AC1 n/a __proto__ constructor`;
const MARKS =
  '| | | \\| ` ``` ~~~ <!-- --> [ ] ( ) [#1](/pull/1) * _ ~~ - — · ; : # --- > → ✅ ☐ [x] <br> <s> ｜ ０ &#x110000; , \t \0 \x1b \u202e \xa0 \ufeff 😀 \u2028';

/** Pieces of one line. */
export const fragment = fc.constantFrom(
  ' ',
  ' ',
  `HEAD ${SHA}`,
  '9'.repeat(20),
  ...WORDS.split(' '),
  ...MARKS.split(' '),
);

const cell = fc.array(fragment, { maxLength: 3 }).map((pieces) => pieces.join(' '));
export const noisyRow = fc.array(cell, { minLength: 1, maxLength: 8 }).map((cells) => `| ${cells.join(' | ')} |`);

/** Text that is nearly one of the documents, so that it gets deep into the grammars. */
export const noisyDocument = fc
  .array(
    fc.tuple(
      fc.oneof(
        fc.constantFrom(
          FEATURES,
          LEDGER,
          '| Folder | Topic | Status | Issue |',
          ...HEADINGS.split(',').map((name) => `## ${name}`),
        ),
        noisyRow,
        fc.tuple(fc.constantFrom('', '- ', '- [ ] ', '  - [x] ', '## '), cell, cell).map((parts) => parts.join('')),
        fc.string({ unit: 'binary', maxLength: 5 }),
      ),
      fc.constantFrom('\n', '\n', '\n', '\r\n', '\r', ''),
    ),
    { maxLength: 25, size: 'max' },
  )
  .map((lines) => lines.flat().join(''));
