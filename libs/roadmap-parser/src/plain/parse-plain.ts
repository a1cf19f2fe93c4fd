import { readTask } from '../cells/box.js';
import { readKeyword } from '../cells/keyword.js';
import type { StatusLexicon } from '../cells/status.js';
import { byLine, reporter, type Diagnostic, type Report } from '../diagnostics.js';
import { isGarbled, scan, scanWith, type ScannedDocument } from '../markdown/scan.js';
import { revealed } from '../markdown/sections.js';
import { readTablesOrQuoted, reportHeaderless, reportStrays, type Table } from '../markdown/tables.js';
import { quote } from '../text.js';
import { COLUMNS, standardNames, type IndexOptions } from '../units/columns.js';
import { headerHint, reportStatus } from '../units/gates.js';
import { RowMemory } from '../units/row-memory.js';
import { readChecklistUnits } from './checklist-units.js';
import { fingerprint } from './names.js';
import { plainLexicon, type PlainRow } from './plain-row.js';
import { hasNameColumn, layoutOf, listsNoWork, readTableUnits, withStatus, type Layout } from './table-units.js';

/** The units of a roadmap that follows no skill pack. */
export interface PlainRoadmap {
  /** In file order. */
  rows: PlainRow[];
  /** How it lists them. Null when it has neither a table of units nor a checkbox. */
  form: 'table' | 'checklist' | null;
  diagnostics: Diagnostic[];
}

/** The header that a plain roadmap's table might have, for messages. */
export const PLAIN_HEADER = '| ID | Feature | Status | Depends on |';

/** Reads the tables of a roadmap that have a name and a status; or, if there is none, its top-level checkboxes. */
export function parsePlainRoadmap(text: string, file: string, options: IndexOptions = {}): PlainRoadmap {
  return readPlain(scan(text, file), options, plainLexicon(options.statuses));
}

/** `parsePlainRoadmap` for the copies of one file on many branches. A table row that they share is read once. */
export function createPlainParser(file: string, options: IndexOptions = {}): (text: string) => PlainRoadmap {
  const memory = new RowMemory<PlainRow>();
  const lexicon = plainLexicon(options.statuses);
  return (text) => readPlain(scanWith(memory.classify, text, file), options, lexicon, memory);
}

/** Counts every box of a task list that has no phases. `unreadable` is as in `PhaseLedger`. */
export function countBoxes(
  text: string,
  file: string,
): { done: number; total: number; unreadable: boolean; diagnostics: Diagnostic[] } {
  const document = scan(text, file);
  const tasks = revealed(document).lines.flatMap((line) => readTask(line) ?? []);
  const done = tasks.filter(({ state }) => state === 'ticked').length;
  return { done, total: tasks.length, unreadable: isGarbled(document), diagnostics: document.diagnostics };
}

interface Found {
  table: Table;
  heading: string;
  layout: Layout | null;
}

function findTables({ lines, headings }: ScannedDocument, options: IndexOptions): Found[] {
  const rename = (names: string[]) => withStatus(standardNames(names, options.columns));
  const isHeader = (names: string[]) => rename(names).includes('status') && hasNameColumn(rename(names));
  let above = -1;
  return readTablesOrQuoted(lines, isHeader).flatMap((written) => {
    const table = { ...written, names: rename(written.names) };
    while ((headings[above + 1]?.line ?? Infinity) < (table.header?.line ?? 0)) above++;
    const heading = headings[above]?.name ?? '';
    return table.names.includes('status') && listsNoWork(table, heading)
      ? []
      : { table, heading, layout: layoutOf(table) };
  });
}

function readPlain(
  document: ScannedDocument,
  options: IndexOptions,
  lexicon: StatusLexicon,
  memory?: RowMemory<PlainRow>,
): PlainRoadmap {
  const { file, diagnostics } = document;
  const report = reporter(file, diagnostics);
  const found = findTables(document, options);
  const hasUnitTable = found.some(({ layout }) => layout?.isOverview === false);
  const boxes = hasUnitTable ? [] : readChecklistUnits(document.lines, file, lexicon, report);
  const tables = found.filter(({ layout }) => layout && (hasUnitTable ? !layout.isOverview : boxes.length === 0));

  const rows = tables.flatMap(({ table, heading, layout }) => {
    if (!layout) return [];
    const known = memory?.unitsUnder(`${layout.key} ${layout.name} ${heading}`, table.names);
    return readTableUnits(table, layout, { file, heading, lexicon, report, known });
  });
  const form = tables.length > 0 ? 'table' : boxes.length > 0 ? 'checklist' : null;
  for (const { table, layout } of found) {
    if (layout || form !== 'checklist') reportStrays(table, report);
    if (!layout) reportOtherTable(table, form, lexicon, report);
  }
  if (form === null) {
    report('no-units', null, `no units were found; list them under a header like ${PLAIN_HEADER}, or as '- [ ] Title'`);
  }
  const units = withDistinctIds(form === 'checklist' ? boxes : rows);
  for (const unit of units) reportStatus(unit, 'is not understood, so the unit is held', lexicon, report);
  // There is no default state here, so an unknown word stops its unit.
  for (const diagnostic of diagnostics) if (diagnostic.code === 'unknown-status') diagnostic.severity = 'error';
  return { rows: units, form, diagnostics: byLine(diagnostics) };
}

/** Units with no key whose titles start alike are told apart by the rest of the title, or else by their heading. */
function withDistinctIds(rows: PlainRow[]): PlainRow[] {
  const counts = new Map<string, number>();
  const add = (name: string) => counts.set(name, (counts.get(name) ?? 0) + 1);
  for (const { key, id, name } of rows) if (key === null) [id, `${id} ${name}`].forEach(add);
  return rows.map((row) => {
    if (row.key !== null || counts.get(row.id) === 1) return row;
    const isTwin = counts.get(`${row.id} ${row.name}`) !== 1;
    const id = `${row.id}-${fingerprint(isTwin ? `${row.group.heading} ${row.name}` : row.name)}`;
    return { ...row, id, slug: id };
  });
}

/** Roadmaps have many tables that list no units, so only one that seems to is pointed out. */
function reportOtherTable(table: Table, form: PlainRoadmap['form'], lexicon: StatusLexicon, report: Report): void {
  const { header, names, rows } = table;
  const hasStatus = rows
    .slice(0, 20)
    .some(({ cells }) => cells.slice(1, 20).some((cell) => /[a-z]/i.test(cell) && readKeyword(cell, lexicon).meaning));
  if (!header) {
    if (form !== 'checklist') for (const row of rows) reportHeaderless(row, PLAIN_HEADER, report);
    return;
  }
  const isGated =
    names.includes('status') || (hasNameColumn(names) && (hasStatus || names.some((name) => COLUMNS.deps.test(name))));
  if (form !== null && !isGated) return;
  const fix = `if it lists units, give it a header like ${PLAIN_HEADER}${headerHint(table, lexicon)}`;
  report('unknown-table', header.line, `the table under ${quote(header.text)} is not read; ${fix}`);
}
