// Which tables of a roadmap list units, and what to say of those that do not.
import { readTask } from '../cells/box.js';
import { readKeyword } from '../cells/keyword.js';
import type { StatusLexicon } from '../cells/status.js';
import type { Line } from '../markdown/line.js';
import { readTablesOrQuoted, type Table } from '../markdown/tables.js';
import { COLUMNS, standardNames } from '../units/columns.js';
import type { Section } from './outline.js';
import { hasNameColumn, layoutOf, listsNoWork, withStatus, type Layout } from './table-units.js';
import type { Context } from './unit-body.js';

export interface FoundTable {
  table: Table;
  section: Section;
  /** Null when its rows cannot be read as units. */
  layout: Layout | null;
}

const SAMPLE = 20;

/** Under any header, the one column that marks every row, and some as still to do, is the status. */
function withMarkColumn(table: Table, lexicon: StatusLexicon): Table {
  const { names, rows, header } = table;
  if (!header || names.includes('status') || rows.length < 2) return table;
  const holdsMarks = (at: number) => {
    const marks = rows
      .slice(0, SAMPLE)
      .map(({ cells }) => lexicon.meanings.get(/^[^ -~]/u.exec(cells[at] ?? '')?.[0] ?? ''));
    return (
      marks.includes('planned') &&
      marks.every((mark) => mark === 'planned' || mark === 'in-progress' || mark === 'done')
    );
  };
  const [column, other] = [...names.keys()].filter(holdsMarks);
  return column === undefined || other !== undefined ? table : { ...table, names: names.with(column, 'status') };
}

/** The tables that may list work: not legends, registers, or those in a skipped section. */
export function findTables(
  lines: readonly Line[],
  sections: readonly Section[],
  { columns, lexicon }: Context,
): FoundTable[] {
  const rename = (names: string[]) => withStatus(standardNames(names, columns));
  const isHeader = (names: string[]) => rename(names).includes('status') && hasNameColumn(rename(names));
  let above = 0;
  return readTablesOrQuoted(lines, isHeader).flatMap((written) => {
    const table = withMarkColumn({ ...written, names: rename(written.names) }, lexicon);
    const start = (table.header ?? table.rows[0] ?? table.strays[0])?.line ?? 0;
    while ((sections[above + 1]?.heading?.line ?? Infinity) < start) above++;
    const section = sections[above];
    if (!section || section.skipped) return [];
    const isOther = table.names.includes('status') && listsNoWork(table, section.heading?.name ?? '');
    return isOther ? [] : { table, section, layout: section.kind === 'criteria' ? null : layoutOf(table, lexicon) };
  });
}

/** How surely a table that is not read has statuses: 2 by its header, 1 by its cells, else 0. */
export function statusEvidence({ names, rows }: Table, lexicon: StatusLexicon): number {
  if (names.includes('status')) return 2;
  const isStatus = (cell: string) => /[a-z]/i.test(cell) && readKeyword(cell, lexicon).meaning !== null;
  const hasStatus = rows
    .slice(0, SAMPLE)
    .filter((row) => row.cells.slice(1, SAMPLE).some(isStatus) || readTask(row)?.state === 'open');
  const isGated = names.some((name) => COLUMNS.deps.test(name));
  return hasStatus.length * 2 > Math.min(rows.length, SAMPLE) ||
    (hasNameColumn(names) && (isGated || hasStatus.length > 0))
    ? 1
    : 0;
}
