import { byLine, reporter, type Diagnostic, type Report } from '../diagnostics.js';
import type { Line, Row } from '../markdown/line.js';
import { scan, scanWith, type ScannedDocument } from '../markdown/scan.js';
import { levelTwo, sections } from '../markdown/sections.js';
import {
  fitCells,
  isLabel,
  reportLabel,
  startsWithNumber,
  readTables,
  reportDuplicateColumns,
  reportHeaderless,
  reportStrays,
  type Table,
} from '../markdown/tables.js';
import { isPlaceholder, quote } from '../text.js';
import {
  COLUMNS,
  columnsOf,
  EXPECTED_FIX_HEADER,
  EXPECTED_HEADER,
  isFeatureHeader,
  isFixHeader,
  isKnownColumn,
} from './columns.js';
import { RowMemory } from './row-memory.js';
import { STATUSES } from './status.js';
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

/** Reads the features of a roadmap, or the fixes of a fix index (only its `## Fixes` section, if it has one). */
export function parseIndex(text: string, file: string, kind: 'features' | 'fixes'): Index {
  const document = scan(text, file);
  const { features, fixes } = splitAtFixes(document);
  return kind === 'features'
    ? readIndex('feature', features, file, document.diagnostics)
    : readIndex('fix', fixes ?? document.lines, file, document.diagnostics);
}

/** Reads both indexes of a roadmap in one scan. */
export const parseRoadmap = (text: string, file: string): Roadmap => readRoadmap(scan(text, file));

/** `parseRoadmap` for the copies of one file on many branches. A row that they share is read once, and is one object. */
export function createRoadmapParser(file: string): (text: string) => Roadmap {
  const memory = new RowMemory();
  return (text) => readRoadmap(scanWith(memory.classify, text, file), memory);
}

function readRoadmap(document: ScannedDocument, memory?: RowMemory): Roadmap {
  const { file } = document;
  const { features, fixes } = splitAtFixes(document);
  return {
    features: readIndex('feature', features, file, document.diagnostics, memory),
    fixes: fixes && readIndex('fix', fixes, file, [], memory),
  };
}

function splitAtFixes(document: ScannedDocument): { features: Line[]; fixes: Line[] | null } {
  const found = sections(document, levelTwo('fixes'));
  if (found.length === 0) return { features: document.lines, fixes: null };
  const fixes = found.flatMap(({ heading, lines }) => [heading, ...lines]);
  const taken = new Set(fixes);
  return { features: document.lines.filter((line) => !taken.has(line)), fixes };
}

function readIndex(kind: UnitKind, lines: Line[], file: string, diagnostics: Diagnostic[], memory?: RowMemory): Index {
  const { isHeader, expected } = GRAMMARS[kind];
  const report = reporter(file, diagnostics);
  const tables = readTables(lines, isHeader);
  const rows = tables.flatMap((table) => {
    reportStrays(table, report);
    if (isHeader(table.names)) return readUnitTable(kind, table, file, report, memory?.unitsUnder(kind, table.names));
    reportOtherTable(table, expected, report);
    return [];
  });
  const hasTable = tables.some(({ names }) => isHeader(names));
  if (!hasTable) report(`no-${kind}-table`, null, `no ${kind} table was found; list them under the header ${expected}`);
  return { rows, hasTable, diagnostics: byLine(diagnostics) };
}

function readUnitTable(
  kind: UnitKind,
  table: Table,
  file: string,
  report: Report,
  known?: Map<Row, UnitRow>,
): UnitRow[] {
  const columns = columnsOf(table.names);
  const prose = columns.summary < 0 ? columns.topic : columns.summary;
  reportDuplicateColumns(table, [COLUMNS.slug, COLUMNS.status, COLUMNS.deps], report);
  if (kind === 'feature' && columns.deps < 0) reportNoDependencyColumn(table, columns.number, report);

  const units: UnitRow[] = [];
  for (const row of table.rows) {
    if (row.cells.every(isPlaceholder)) continue;
    if (isLabel(row)) {
      reportLabel(row, report);
      continue;
    }
    const cells = fitCells(row, table.names.length, prose, report);
    const unit = known?.get(row) ?? readUnitRow(kind, cells, columns, file, row.line);
    if (unit) {
      known?.set(row, unit);
      reportUnit(unit, report);
      units.push(unit);
    } else {
      report('unreadable-row', row.line, `row ${quote(row.text)} is not read: it needs ${GRAMMARS[kind].number}`);
    }
  }
  return units;
}

function reportUnit(unit: UnitRow, report: Report): void {
  const { id, line } = unit;
  if (!unit.safe) {
    const rule = 'use letters, digits, dots, dashes and underscores, starting with a letter or digit';
    report('unsafe-slug', line, `${id}: slug ${quote(unit.folder ?? unit.slug)} is not a safe path segment; ${rule}`);
  }
  if (unit.unknownStatus) {
    report(
      'unknown-status',
      line,
      `${id}: status ${quote(unit.statusCell)} is read as idea; use one of ${STATUSES.join(', ')}`,
    );
  }
  for (const text of unit.unreadableDeps) {
    const fix = 'write row numbers such as 04, with any note in parentheses, or — for none';
    report('unreadable-dependency', line, `${id}: ${quote(text)} cannot be read as a dependency; ${fix}`);
  }
}

function reportNoDependencyColumn({ header, names }: Table, numberColumn: number, report: Report): void {
  const unknown = header?.cells.find((_, index) => index !== numberColumn && !isKnownColumn(names[index] ?? ''));
  if (!header || unknown === undefined) return;
  const fix = `if ${quote(unknown)} or another column holds them, rename it`;
  report('no-dependency-column', header.line, `with no 'Depends on' column these rows have no dependencies; ${fix}`);
}

/** A legend is no index and passes without a word, but a table that seems to list units does not. */
function reportOtherTable({ header, names, rows }: Table, expected: string, report: Report): void {
  if (!header) {
    for (const row of rows) reportHeaderless(row, expected, report);
  } else if (names.includes('slug') || [header, ...rows].some(({ cells }) => cells.some(startsWithNumber))) {
    const fix = `if it lists units, give it a header like ${expected}`;
    report('unknown-table', header.line, `the table under ${quote(header.text)} is not read; ${fix}`);
  }
}
