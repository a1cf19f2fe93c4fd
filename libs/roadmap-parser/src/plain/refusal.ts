// Why a roadmap gives no units, and the smallest edit that would change that.
import type { Report } from '../diagnostics.js';
import type { Line } from '../markdown/line.js';
import { isContent } from '../markdown/sections.js';
import { quote } from '../text.js';
import { headerHint } from '../units/gates.js';
import { isStatusCell, statusEvidence, type FoundTable } from './find-tables.js';
import type { Context } from './unit-body.js';
import type { UnreadWork } from './unread.js';

/** The header that a plain roadmap's table might have, for messages. */
export const PLAIN_HEADER = '| ID | Feature | Status | Depends on |';

const LONGEST_LINE = 50_000;

/** An image may be pasted into a line, and is one word to us. */
const isTooLong = ({ text }: Line) =>
  text.length > LONGEST_LINE && text.replace(/;base64,[\w+/=]+/g, '').length > LONGEST_LINE;

/** Reports the first line that is too long to read, and says whether there is one. */
export function reportLongLine(lines: readonly Line[], report: Report): boolean {
  const line = lines.find((each) => isTooLong(each) && (isContent(each) || each.kind === 'heading'))?.line;
  if (line === undefined) return false;
  report('line-too-long', line, `line ${line} is over the limit of 50,000 characters; shorten it or put it in a fence`);
  return true;
}

function reportNoStatus([first, ...others]: readonly [UnreadWork, ...UnreadWork[]], report: Report): void {
  const place =
    first.section === null ? `line ${first.firstLine}` : `${quote(first.section)} (line ${first.firstLine})`;
  const more = others.length === 1 ? '1 more section' : `${others.length} more sections`;
  const subject = others.length === 0 ? `${place} looks` : `${place} and ${more} look`;
  const fix = "end each heading with '(planned)' or '(done)', or give bullets a box ('- [ ] Title')";
  report('unread-work', first.firstLine, `${subject} like work, but nothing says what is done; ${fix}`);
}

/** Points to what is likeliest to be the plan: a table with statuses, else sections of work, else the longest table. */
export function reportNoUnits(tables: readonly FoundTable[], unread: readonly UnreadWork[], context: Context): void {
  const { lexicon, report } = context;
  report('no-units', null, `no units were found; list them under a header like ${PLAIN_HEADER}, or as '- [ ] Title'`);
  const [likeliest] = tables
    .filter(({ table }) => table.header)
    .map(({ table }) => ({ table, evidence: statusEvidence(table, lexicon) }))
    .sort((a, b) => b.evidence - a.evidence || b.table.rows.length - a.table.rows.length);
  const rows = new Set(tables.flatMap(({ table }) => table.rows.map(({ line }) => line)));
  const [first, ...others] = unread.filter(({ firstLine }) => !rows.has(firstLine));
  const hasStatuses =
    likeliest?.evidence === 2 ||
    (likeliest?.evidence === 1 &&
      likeliest.table.rows.some(({ cells }) => cells.some((cell) => isStatusCell(cell, lexicon))));
  if (first && !hasStatuses) return reportNoStatus([first, ...others], report);
  if (!likeliest?.table.header) return;
  const { line, text } = likeliest.table.header;
  const fix = `if it lists units, give it a header like ${PLAIN_HEADER}${headerHint(likeliest.table, lexicon)}`;
  report('unknown-table', line, `the table under ${quote(text)} is not read; ${fix}`);
}
