import { readTask } from '../cells/box.js';
import { cleanCell } from '../cells/clean.js';
import type { Report } from '../diagnostics.js';
import type { Line, Row } from '../markdown/line.js';
import { isLabel, type Table } from '../markdown/tables.js';
import { fromFirstWord, quote } from '../text.js';

/** What has been read of a ledger. */
interface Known {
  /** In capitals. */
  ids: ReadonlySet<string>;
  hasLedger: boolean;
}

const ID = /^(?:F|B|Finding )-?\d[\d-]{0,12}(?![\w.])/i;
const SEVERITY = /\b(?:high|med|medium|low|critical|blocker|major|minor|fix-now)\b/i;
const PLACE = /\w\.[a-z]{1,5}:\d/i;

function startsWithNewId(text: string, { ids }: Known): boolean {
  const id = ID.exec(fromFirstWord(cleanCell(text)))?.[0];
  return id !== undefined && !ids.has(id.toUpperCase());
}

/** Whether a table with another header may list findings. Beside a real ledger, one of totals or axes does not. */
export function mayListFindings({ header, names }: Table, rows: Row[], known: Known): boolean {
  const hasNewId = [header, ...rows].some((row) => startsWithNewId(row?.cells[0] ?? '', known));
  const isNew = ({ cells }: Row) => !known.ids.has(cleanCell(cells[0] ?? '').toUpperCase());
  const looksLikeLedger = !known.hasLedger || names.some((name) => /^(?:id|fn|folded|route|file(?:line)?)$/.test(name));
  return hasNewId || (looksLikeLedger && rows.some(isNew));
}

function isLooseFinding(line: Line, known: Known): boolean {
  if (line.kind === 'row') return isLabel(line) && startsWithNewId(line.text, known);
  if (line.kind !== 'text' && line.kind !== 'item' && line.kind !== 'heading') return false;
  const task = readTask(line);
  if (task?.state === 'ticked') return false;
  if (task?.state === 'open' || /<t[rd]\b/i.test(line.text)) return true;
  const describesOne = SEVERITY.test(line.text) && (PLACE.test(line.text) || line.text.split(/[,;]/).length > 5);
  // Prose between a ledger's tables talks about findings, old ones too.
  if (known.hasLedger && line.kind === 'text') return describesOne && startsWithNewId(line.text, known);
  return (
    startsWithNewId(line.text, known) ||
    (!known.hasLedger && (describesOne || (line.kind === 'item' && PLACE.test(line.text))))
  );
}

/** Reports findings that are written as a list, as headings or as separated values. True when there are any. */
export function reportLooseFindings(lines: Line[], tables: Table[], known: Known, header: string, report: Report) {
  const inTables = new Set(
    tables.flatMap(({ rows, strays }) => [...rows.filter((row) => !isLabel(row)), ...strays].map(({ line }) => line)),
  );
  const loose = lines.filter((line) => !inTables.has(line.line) && isLooseFinding(line, known));
  for (const { line, text } of loose) {
    report(
      'unreadable-finding',
      line,
      `${quote(text)} may be a finding and is not read; make it a row under ${header}`,
    );
  }
  return loose.length > 0;
}
