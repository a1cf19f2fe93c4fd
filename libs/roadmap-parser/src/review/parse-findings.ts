import { cleanCell } from '../cells/clean.js';
import { readFolded } from '../cells/folded.js';
import { byLine, reporter, type Diagnostic, type Report } from '../diagnostics.js';
import type { Line, Row } from '../markdown/line.js';
import { isGarbled, scan, type ScannedDocument } from '../markdown/scan.js';
import { levelTwo, linesUnder, revealed } from '../markdown/sections.js';
import {
  findColumns,
  fitCells,
  isLabel,
  reportLabel,
  readTablesOrQuoted,
  reportDuplicateColumns,
  reportHeaderless,
  reportStrays,
  type Table,
} from '../markdown/tables.js';
import { isPlaceholder, quote } from '../text.js';
import { readLog } from '../unit-docs/log.js';
import { toFinding, type Carrier, type Finding } from './finding.js';
import { isMarkId, readMarks, runKind, type Marks } from './marks.js';
import { mayListFindings, reportLooseFindings } from './unread-findings.js';

/** What the reviews of a unit found, and when they ran. */
export interface FindingsLedger extends Marks {
  carrier: Carrier;
  /** Open and closed ones, in file order. Marks are not findings. */
  findings: Finding[];
  /** It has content that could not be read and may be an open finding, so its unit is not known to be finished. */
  unreadable?: boolean;
  diagnostics: Diagnostic[];
}

const COLUMNS = {
  id: /^id$/,
  file: /^(?:s#)?file(?:line)?$/,
  axis: /^axis$/,
  severity: /^sev(?:erity)?$/,
  impact: /^impact$/,
  class: /^class$/,
  route: /^route$/,
  folded: /^folded$/,
};

const HEADERS: Record<Carrier, string> = {
  ledger: '| id | file:line | axis | severity | class | route | folded |',
  spec: '| id | S# / file:line | axis | severity | impact | class | route |',
};

function isFindingsHeader(names: string[], carrier: Carrier): boolean {
  const required = [COLUMNS.severity, COLUMNS.class, COLUMNS.route, ...(carrier === 'ledger' ? [COLUMNS.folded] : [])];
  return required.every((column) => names.some((name) => column.test(name)));
}

function mayBeFinding(row: Row, idColumn = 0): boolean {
  const id = row.cells[idColumn] || row.cells[idColumn + 1] || '';
  return !isMarkId(id) && runKind(row) === null && !row.cells.every(isPlaceholder);
}

function readFindingsTable(table: Table, carrier: Carrier, report: Report): Finding[] {
  const columns = findColumns(table.names, COLUMNS);
  // Whatever the first column is called, it is where people put the id.
  if (columns.id < 0 && !Object.values(columns).includes(0)) columns.id = 0;
  reportDuplicateColumns(table, Object.values(COLUMNS), report);
  return table.rows
    .filter((row) => mayBeFinding(row, columns.id))
    .flatMap((row) => {
      if (isLabel(row)) {
        reportLabel(row, report);
        return [];
      }
      const cells = fitCells(row, table.names.length, columns.route, report);
      const cell = (name: keyof typeof COLUMNS) => cells[columns[name]] ?? '';
      const named = {
        id: cell('id'),
        file: cell('file'),
        axis: cell('axis'),
        severity: cell('severity'),
        impact: cell('impact'),
        class: cell('class'),
        route: cell('route'),
      };
      const finding = toFinding({ ...named, folded: cells[columns.folded] }, carrier, row.line);
      if (finding.open && finding.severity === null) {
        const cause = `finding ${quote(finding.id)} has the unknown severity ${quote(finding.severityCell)}`;
        report('unknown-severity', row.line, `${cause}; write high, med or low`);
      }
      if (finding.open && readFolded(cell('folded')) === 'unclear') {
        const cause = `finding ${quote(finding.id)} stays open, as ${quote(cell('folded'))} is no plain yes or no`;
        report('unclear-folded', row.line, `${cause}; write one, with any note in parentheses`);
      }
      return finding;
    });
}

function readFindings(
  lines: Line[],
  carrier: Carrier,
  report: Report,
): Pick<FindingsLedger, 'findings' | 'unreadable'> {
  const tables = readTablesOrQuoted(lines, (names) => isFindingsHeader(names, carrier));
  const ledgers = new Set(tables.filter(({ names }) => isFindingsHeader(names, carrier)));
  const findings = [...ledgers].flatMap((table) => readFindingsTable(table, carrier, report));
  const known = { ids: new Set(findings.map(({ id }) => cleanCell(id).toUpperCase())), hasLedger: ledgers.size > 0 };
  let unreadable = reportLooseFindings(lines, tables, known, HEADERS[carrier], report);

  for (const table of tables) {
    const { header, rows, strays } = table;
    reportStrays(table, report);
    unreadable ||= strays.some(({ text }) => !/\b(?:review|gate)-ran\b/i.test(text));
    if (ledgers.has(table)) continue;
    const unread = rows.filter((row) => mayBeFinding(row));
    if (!header) {
      for (const row of unread) reportHeaderless(row, HEADERS[carrier], report);
      unreadable ||= unread.some((row) => !isLabel(row));
    } else if (unread.length > 0 || mayBeFinding(header)) {
      const fix = `if it lists findings, give it the header ${HEADERS[carrier]}`;
      report('unknown-table', header.line, `the table under ${quote(header.text)} is not read; ${fix}`);
      unreadable ||= mayListFindings(table, unread, known);
    }
  }
  return { findings, unreadable };
}

/** Reads every table of a `review-findings.md`. An unclosed fence hides marks, but never a finding. */
export function parseFindings(text: string, file: string): FindingsLedger {
  const document = scan(text, file);
  const report = reporter(file, document.diagnostics);
  const { findings, unreadable } = readFindings(revealed(document).lines, 'ledger', report);
  const marks = readMarks(document.lines, [], report);
  const diagnostics = byLine(document.diagnostics);
  return { carrier: 'ledger', findings, unreadable: unreadable || isGarbled(document), ...marks, diagnostics };
}

/** The `## Findings` of a `SPEC.md` with the marks in its `## Log`, or null when it has no such section. */
export function specFindings(document: ScannedDocument): FindingsLedger | null {
  const isFindings = levelTwo('findings');
  const shown = revealed(document);
  if (!shown.headings.some(isFindings)) return null;
  const diagnostics: Diagnostic[] = [];
  const report = reporter(document.file, diagnostics);
  const read = readFindings(linesUnder(shown, isFindings), 'spec', report);
  const marks = readMarks(linesUnder(document, isFindings), readLog(document), report);
  return { carrier: 'spec', ...read, ...marks, diagnostics: byLine(diagnostics) };
}
