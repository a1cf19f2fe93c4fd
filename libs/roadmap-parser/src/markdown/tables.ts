import { cleanCell } from '../cells/clean.js';
import type { Report } from '../diagnostics.js';
import { isNoValue, plain, quote } from '../text.js';
import { classify, toRow, type Line, type Row } from './line.js';

export interface Table {
  /** Null for rows that no header governs. */
  header: Row | null;
  /** The header's cells, as `columnName` gives them. */
  names: string[];
  rows: Row[];
  /** Lines that look like its rows, but are indented, quoted, or apart from it with no opening pipe. */
  strays: Line[];
}

const HEADER_MAX = 200;

/** A header cell for comparing: `**Depends on**` and `depends_on` are both `dependson`. */
export function columnName(cell: string): string {
  // The first cells of every row are named, in case it is a header, and prose is no name.
  return cleanCell(cell.slice(0, HEADER_MAX))
    .toLowerCase()
    .replace(/[^a-z0-9#\xc0-\u1fff\u3040-\ud7ff]/g, '');
}

/**
 * Groups rows under their headers. A header is a row that the grammar knows, or one that starts a block and has a
 * separator under it. It stays in force across blank lines and prose, until the next header or heading.
 */
export function readTables(lines: readonly Line[], isKnownHeader: (names: string[]) => boolean): Table[] {
  const tables: Table[] = [];
  let table: Table | null = null;
  const start = (header: Row | null, names: string[]): Table => {
    const started = { header, names, rows: [], strays: [] };
    tables.push(started);
    return started;
  };
  let index = -1;
  for (const line of lines) {
    index++;
    if (line.kind === 'heading') {
      table = null;
    } else if (line.kind === 'row') {
      if (line.cells.every((cell) => cell === '')) continue;
      const aboveSeparator = lines[index + 1]?.kind === 'separator';
      const opensBlock = !table?.header || (lines[index - 1]?.kind !== 'row' && lines[index - 1]?.kind !== 'separator');
      // Nearly every data row starts with a number, and no header does; this spares naming their cells.
      const names = /^\d/.test(line.cells[0] ?? '') ? null : line.cells.map(columnName);
      if (names && ((aboveSeparator && opensBlock) || isKnownHeader(names)))
        table = start(line, insideOuterPipes(names, line, lines[index + 1]));
      else (table ??= start(null, [])).rows.push(withWidePipes(line, table.names.length));
    } else if (looksLikeRow(line, table?.names.length ?? 0)) {
      (table ??= start(null, [])).strays.push(line);
    }
  }
  return tables;
}

/** `readTables`, but a file whose only table of the wanted kind is in a quote has that one read. */
export function readTablesOrQuoted(lines: readonly Line[], isWanted: (names: string[]) => boolean): Table[] {
  const tables = readTables(lines, isWanted);
  const hasWanted = (found: Table[]) => found.some(({ names }) => isWanted(names));
  if (hasWanted(tables)) return tables;
  const unquoted = lines.map((line) =>
    line.kind === 'text' && line.text.startsWith('>') ? classify(line.text.replace(/^[> ]+/, ''), line.line) : line,
  );
  const quoted = readTables(unquoted, isWanted);
  return hasWanted(quoted) ? quoted : tables;
}

/** A full-width pipe is text in a row that has all its cells, and a pipe in one that lacks some. */
function withWidePipes(row: Row, width: number): Row {
  return row.cells.length < width && row.text.includes('｜') ? toRow(row.text.replaceAll('｜', '|'), row.line) : row;
}

/** Text outside a header's outer pipes is no column, when the separator has both pipes and is that much narrower. */
function insideOuterPipes(names: string[], header: Row, below?: Line): string[] {
  if (below?.kind !== 'separator' || !below.text.startsWith('|') || !below.text.endsWith('|')) return names;
  const inside = names.slice(header.text.startsWith('|') ? 0 : 1, header.closed ? undefined : -1);
  return inside.length === toRow(below.text, below.line).cells.length ? inside : names;
}

function looksLikeRow(line: Line, width: number): boolean {
  if ((line.kind !== 'text' && line.kind !== 'item') || !/[|｜│\t]/.test(line.text) || !/\w/.test(line.text))
    return false;
  // A spreadsheet pastes tabs, and a terminal draws lines.
  if (line.text.split(/[｜│]|\t+/).length > 3) return true;
  const { cells, closed } = toRow(line.text, line.line);
  return cells.length >= 3 && (closed || cells.length === width || /^(?:\||#?[A-Z]?\d+ ?\|)/.test(line.text));
}

/**
 * A row's cells, lined up with a header of `width` columns. Cells left over can only come from an unescaped pipe,
 * and are put back into the `prose` column. A short row stays short.
 */
export function fitCells(row: Row, width: number, prose: number, report?: Report): string[] {
  if (row.cells.length === width) return row.cells;
  const cells = [...row.cells];
  if (cells.length > width && !row.closed && !(cells.length === width + 1 && cells[0] === '')) cells.pop();
  if (cells.length === width + 1 && cells[0] === '') cells.shift();
  while (cells.length > width && cells.at(-1) === '') cells.pop();
  if (cells.length === width) return cells;

  const fix = cells.length > width ? 'write a pipe inside a cell as \\|' : 'give each column a cell';
  report?.('ragged-row', row.line, `this row has ${cells.length} cells and its header has ${width}; ${fix}`);
  if (cells.length < width) return cells;
  const start = prose < 0 ? width - 1 : prose;
  const end = start + cells.length - width + 1;
  return [...cells.slice(0, start), cells.slice(start, end).join(' | '), ...cells.slice(end)];
}

/** Where each wanted column is, or -1. `patterns` are tested against the names of a header. */
export function findColumns<Key extends string>(
  names: readonly string[],
  patterns: Record<Key, RegExp>,
): Record<Key, number> {
  const entries = Object.entries<RegExp>(patterns);
  const found = entries.map(([key, pattern]) => [key, names.findIndex((name) => pattern.test(name))]);
  return Object.fromEntries(found) as Record<Key, number>;
}

/** Reports each column that repeats one of those that decide an answer. */
export function reportDuplicateColumns({ header, names }: Table, patterns: readonly RegExp[], report: Report): void {
  for (const pattern of patterns) {
    const [, second] = header?.cells.filter((_, index) => pattern.test(names[index] ?? '')) ?? [];
    if (!header || second === undefined) continue;
    report(
      'duplicate-column',
      header.line,
      `column ${quote(second)} repeats an earlier one and is not read; merge the two`,
    );
  }
}

export function reportStrays({ strays }: Table, report: Report): void {
  for (const { line, text } of strays) {
    report(
      'stray-row',
      line,
      `${quote(text)} looks like a table row but is not read; start the line with a pipe, and put one between its cells`,
    );
  }
}

export const startsWithNumber = (cell: string) => /^\[?#?\d/.test(plain(cell));

/** A row with words in one cell only, as people write to divide a table. */
export function isLabel({ cells }: Row): boolean {
  const first = cells.findIndex((cell) => !isNoValue(cell));
  return !cells.some((cell, index) => index > first && !isNoValue(cell)) && !startsWithNumber(cells[first] ?? '');
}

export function reportLabel({ line, text }: Row, report: Report): void {
  report(
    'label-row',
    line,
    `row ${quote(text)} is taken for a label; if it is meant to be read, fill in its other cells`,
  );
}

export function reportHeaderless(row: Row, expected: string, report: Report): void {
  const cause = 'has no header above it (a heading ends a table) and is not read';
  if (isLabel(row)) reportLabel(row, report);
  else report('row-without-header', row.line, `row ${quote(row.text)} ${cause}; add ${expected}`);
}
