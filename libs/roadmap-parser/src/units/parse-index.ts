import { createStatusReader, statusLexicon, type StatusLexicon } from '../cells/status.js';
import { byLine, reporter, type Diagnostic, type Report } from '../diagnostics.js';
import type { Line, Row } from '../markdown/line.js';
import { scan, type ScannedDocument } from '../markdown/scan.js';
import { levelTwo, sections } from '../markdown/sections.js';
import {
  fitCells,
  isLabel,
  reportLabel,
  startsWithNumber,
  readTablesOrQuoted,
  reportDuplicateColumns,
  reportHeaderless,
  reportStrays,
  type Table,
} from '../markdown/tables.js';
import { createRelationReader } from '../relations/read-relations.js';
import { isPlaceholder, quote } from '../text.js';
import {
  COLUMNS,
  columnsOf,
  EXPECTED_FIX_HEADER,
  EXPECTED_HEADER,
  isFeatureHeader,
  isFixHeader,
  isKnownColumn,
  standardNames,
  type IndexOptions,
} from './columns.js';
import { dependsOnIn, gateColumns, headerHint, holdForUnreadColumn, reportStatus, statusIn } from './gates.js';
import { RowCache } from './row-cache.js';
import { readUnitRow, type UnitKind, type UnitRow } from './unit-row.js';

/** The units that one index lists. */
export interface Index {
  /** In file order. */
  rows: UnitRow[];
  /** Whether a header was found. An empty table has one. */
  hasTable: boolean;
  diagnostics: Diagnostic[];
}

/** A roadmap that may list fixes too. */
export interface Roadmap {
  /** Also carries the diagnostics about the file as a whole. */
  features: Index;
  /** Null when there is no `## Fixes` section. */
  fixes: Index | null;
}

const GRAMMARS = {
  feature: {
    isHeader: isFeatureHeader,
    expected: EXPECTED_HEADER,
    number: 'a whole number such as 07 in its NN column',
  },
  fix: { isHeader: isFixHeader, expected: EXPECTED_FIX_HEADER, number: 'an issue such as #52 in its Issue column' },
};

/** What holds for every table of a file. */
interface Context {
  file: string;
  options: IndexOptions;
  lexicon: StatusLexicon;
  cache?: RowCache<UnitRow>;
}

const contextOf = (file: string, options: IndexOptions = {}): Context => ({
  file,
  options,
  lexicon: statusLexicon(options.statuses),
});

/** Reads the features of a roadmap, or the fixes of a fix index (only its `## Fixes` section, if it has one). */
export function parseIndex(text: string, file: string, kind: 'features' | 'fixes', options?: IndexOptions): Index {
  const document = scan(text, file);
  const { features, fixes } = splitAtFixes(document);
  const context = contextOf(file, options);
  return kind === 'features'
    ? readIndex('feature', features, document.diagnostics, context)
    : readIndex('fix', fixes ?? document.lines, document.diagnostics, context);
}

/** Reads both indexes of a roadmap in one scan. */
export function parseRoadmap(text: string, file: string, options?: IndexOptions): Roadmap {
  return readRoadmap(scan(text, file), contextOf(file, options));
}

/** `parseRoadmap` for the copies of one file on many branches. A row that they share is read once. */
export function createRoadmapParser(file: string, options?: IndexOptions): (text: string) => Roadmap {
  const context = { ...contextOf(file, options), cache: new RowCache<UnitRow>() };
  return (text) => readRoadmap(scan(text, file), context);
}

function readRoadmap(document: ScannedDocument, context: Context): Roadmap {
  const { features, fixes } = splitAtFixes(document);
  return {
    features: readIndex('feature', features, document.diagnostics, context),
    fixes: fixes && readIndex('fix', fixes, [], context),
  };
}

function splitAtFixes(document: ScannedDocument): { features: Line[]; fixes: Line[] | null } {
  const found = sections(document, levelTwo('fixes'));
  if (found.length === 0) return { features: document.lines, fixes: null };
  const fixes = found.flatMap(({ heading, lines }) => [heading, ...lines]);
  const taken = new Set(fixes);
  return { features: document.lines.filter((line) => !taken.has(line)), fixes };
}

function readIndex(kind: UnitKind, lines: Line[], diagnostics: Diagnostic[], context: Context): Index {
  const { isHeader, expected } = GRAMMARS[kind];
  const report = reporter(context.file, diagnostics);
  const rename = (names: string[]) => standardNames(names, context.options.columns);
  const tables = readTablesOrQuoted(lines, (names) => isHeader(rename(names)));
  let rows: UnitRow[] = [];
  let hasTable = false;
  for (const written of tables) {
    const table = { ...written, names: rename(written.names) };
    reportStrays(table, report);
    if (isHeader(table.names)) {
      const units = readUnitTable(kind, table, report, context);
      if (hasTable) for (const unit of units) rows.push(unit);
      else rows = units;
      hasTable = true;
    } else reportOtherTable(table, expected, report, context.lexicon);
  }
  if (!hasTable) report(`no-${kind}-table`, null, `no ${kind} table was found; list them under the header ${expected}`);
  return { rows, hasTable, diagnostics: byLine(diagnostics) };
}

function readUnitTable(
  kind: UnitKind,
  table: Table,
  report: Report,
  { file, options, lexicon, cache }: Context,
): UnitRow[] {
  const { names } = table;
  const columns = columnsOf(names);
  const gates = gateColumns(names);
  const prose = columns.summary < 0 ? columns.topic : columns.summary;
  const readStatus = createStatusReader(kind, lexicon);
  reportDuplicateColumns(table, [COLUMNS.slug, COLUMNS.status], report);

  const unknown = names.flatMap((name, at) => (at === columns.number || isKnownColumn(name) ? [] : at));
  const reader = createRelationReader(file, options);
  const relationsIn = (cells: string[], line: number) => [
    ...reader.title(cells[columns.status] ?? '', line),
    ...reader.note(cells[prose] ?? '', line).filter(({ firm }) => firm),
    ...unknown
      .flatMap((at) => reader.field(table.header?.cells[at] ?? '', cells[at] ?? '', line))
      // With no Depends on column, `holdForUnreadColumn` asks about these.
      .filter((relation) => relation.kind !== 'unknown' || columns.deps >= 0),
  ];

  const readRow = (row: Row): UnitRow | null => {
    if (row.cells.every(isPlaceholder)) return null;
    if (isLabel(row)) {
      reportLabel(row, report);
      return null;
    }
    const cells = fitCells(row, names.length, prose, report);
    const status = statusIn(cells, gates, readStatus);
    const unit = readUnitRow(kind, cells, columns, status, dependsOnIn(cells, gates), file, row.line);
    const relations = unit && unit.status !== 'done' ? relationsIn(cells, row.line) : [];
    if (unit && relations.length > 0) unit.relations = relations;
    if (!unit)
      report('unreadable-row', row.line, `row ${quote(row.text)} is not read: it needs ${GRAMMARS[kind].number}`);
    return unit;
  };

  const read = cache?.reader(`${kind} ${names.join('|')} ${table.header?.text}`, names.length, readRow) ?? readRow;
  const units = table.rows.map(read).filter((unit) => unit !== null);
  for (const unit of units) reportUnit(unit, report, lexicon);
  if (columns.deps >= 0) return units;
  const isRelation = (at: number) =>
    /^(?:dependsOn|blocks)$/.test(reader.meaningOf(table.header?.cells[at] ?? '').kind);
  const keyOf = ({ number }: UnitRow) => String(number);
  return holdForUnreadColumn(
    table,
    unknown.filter((at) => !isRelation(at)),
    units,
    keyOf,
    report,
    kind === 'feature',
  );
}

function reportUnit(unit: UnitRow, report: Report, lexicon: StatusLexicon): void {
  const { id, line } = unit;
  if (!unit.safe) {
    const rule = 'use letters, digits, dots, dashes and underscores, starting with a letter or digit';
    report('unsafe-slug', line, `${id}: slug ${quote(unit.folder ?? unit.slug)} is not a safe path segment; ${rule}`);
  }
  reportStatus(unit, 'is read as idea', lexicon, report);
  for (const text of unit.unreadableDeps) {
    const fix = 'write row numbers such as 04, with any note in parentheses, or — for none';
    report('unreadable-dependency', line, `${id}: ${quote(text)} cannot be read as a dependency; ${fix}`);
  }
}

/** A legend is no index and passes without a word, but a table that seems to list units does not. */
function reportOtherTable(table: Table, expected: string, report: Report, lexicon: StatusLexicon): void {
  const { header, names, rows } = table;
  if (!header) {
    for (const row of rows) reportHeaderless(row, expected, report);
  } else if (names.includes('slug') || [header, ...rows].some(({ cells }) => cells.some(startsWithNumber))) {
    const fix = `if it lists units, give it a header like ${expected}${headerHint(table, lexicon)}`;
    report('unknown-table', header.line, `the table under ${quote(header.text)} is not read; ${fix}`);
  }
}
