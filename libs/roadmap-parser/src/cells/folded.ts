import { isNoValue } from '../text.js';
import { cleanCell } from './clean.js';
import { listMeanings, readKeyword, type Lexicon } from './keyword.js';

const FOLDED: Lexicon<'closed' | 'open'> = {
  meanings: listMeanings({
    closed: 'yes, y, true, fixed, folded, done, resolved, closed, ignore, ignored, false positive, n/a, ✅, ☑, ✔, ✓',
    open: 'no, n, false, open, not yet, todo, pending, wip, in progress, partly, reopened, ☐, ⬜, 🔲, ◐, ◑, ▬, ▷, ❔, ❕, ❌, ✗, ✘, 🚧, 🟡, 🔄, ⏳, ❓, ⚠',
  }),
  contradicts: (value, other) => value === 'closed' && other === 'open',
  isClaim: (value) => value === 'closed',
  takesReason: (value) => value === 'open',
};

/** Whether a finding is closed. One whose cell is `unclear` stays open. */
export function readFolded(cell: string): 'closed' | 'open' | 'unclear' {
  // The skill pack's annotator adds this token to whatever the cell said.
  if (cell.includes('REOPENED')) return 'open';
  if (isNoValue(cell)) return 'closed';
  // A dash alone or before a note in parentheses is the value; before anything else it is a bullet.
  const text = cleanCell(cell);
  const { meaning, doubt } = readKeyword(/^[—–-]{1,3} ?(?:\(|$)/.test(text) ? `n/a ${text}` : cell, FOLDED);
  return meaning && doubt === null ? meaning : 'unclear';
}
