import { byLine, reporter, type Diagnostic, type Report } from '../diagnostics.js';
import { isTicked } from '../markdown/line.js';
import { mentionedIssues } from '../markdown/links.js';
import { scan } from '../markdown/scan.js';
import { listEntries, type ListEntry } from '../markdown/sections.js';
import { fitCells, readTables, reportStrays, type Table } from '../markdown/tables.js';
import { isNoValue, isPlaceholder, plain, sanitize, trimAny } from '../text.js';

/** Something that a unit put off and has not resolved. */
export interface KnownIssue {
  /** Sanitized. */
  title: string;
  /** It names an issue that tracks it. */
  linked: boolean;
  line: number;
}

/** What a `known-issues.md` lists. */
export interface KnownIssues {
  entries: KnownIssue[];
  diagnostics: Diagnostic[];
}

interface Entry {
  /** The cell or the first line, in which the title is. */
  lead: string;
  title: string;
  text: string;
  line: number;
}

function fromItem({ item, text }: ListEntry): Entry {
  const bold = /^\*\*([^*]+)\*\*/.exec(text)?.[1];
  return { lead: text, title: bold === undefined ? item.text : trimAny(bold, ': '), text, line: item.line };
}

function fromTable(table: Table, report: Report): Entry[] {
  const { names, rows } = table;
  reportStrays(table, report);
  return rows.map((row) => {
    const fitted = names.length > 0 ? fitCells(row, names.length, -1, report) : row.cells;
    const cells = fitted.map((cell, index) => (names[index] === '#' ? '' : cell));
    const title =
      cells[names.indexOf('item')] || cells.find((cell) => !isNoValue(cell) && !/^#?\d+\.?$/.test(plain(cell))) || '';
    return { lead: title, title, text: cells.join(' | '), line: row.line };
  });
}

function isSettled({ lead, text }: Entry): boolean {
  return isPlaceholder(lead) || /^(?:~~|\[x\] )/i.test(plain(lead)) || /(?<!NOT )\bRESOLVED\b/.test(text);
}

/** Reads the table rows and top-level list items of a `known-issues.md`, leaving out those that are settled. */
export function parseKnownIssues(text: string, file: string): KnownIssues {
  const { lines, diagnostics } = scan(text, file);
  const report = reporter(file, diagnostics);
  const items = listEntries(lines)
    .filter(({ item }) => !isTicked(item))
    .map(fromItem);
  const rows = readTables(lines, (names) => names.includes('item')).flatMap((table) => fromTable(table, report));
  const entries = [...items, ...rows]
    .filter((entry) => !isSettled(entry))
    .sort((a, b) => a.line - b.line)
    .map((entry) => ({
      title: sanitize(entry.title),
      linked: mentionedIssues(entry.text).length > 0,
      line: entry.line,
    }));
  return { entries, diagnostics: byLine(diagnostics) };
}
