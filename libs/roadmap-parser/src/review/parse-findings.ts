import { byLine, reporter, type Diagnostic, type Report } from '../diagnostics.js';
import type { Line, Row } from '../markdown/line.js';
import { scan, type ScannedDocument } from '../markdown/scan.js';
import { levelTwo, linesUnder, revealed } from '../markdown/sections.js';
import {
  findColumns,
  fitCells,
  isLabel,
  reportLabel,
  readTables,
  reportDuplicateColumns,
  reportHeaderless,
  reportStrays,
  type Table,
} from '../markdown/tables.js';
import { isPlaceholder, quote } from '../text.js';
import { readLog } from '../unit-docs/log.js';
import { toFinding, type Carrier, type Finding } from './finding.js';
import { isMarkId, readMarks, runKind, type Marks } from './marks.js';

/** What the reviews of a unit found, and when they ran. */
export interface FindingsLedger extends Marks {
  carrier: Carrier;
  /** Open and closed ones, in file order. Marks are not findings. */
  findings: Finding[];
  diagnostics: Diagnostic[];
}

const COLUMNS = {
  id: /^id$/,
  file: /^(?:s#)?file(?:line)?$/,
  axis: /^axis$/,
  severity: /^severity$/,
  class: /^class$/,
  route: /^route$/,
  folded: /^folded$/,
};

const HEADERS: Record<Carrier, string> = {
  ledger: '| id | file:line | axis | severity | class | route | folded |',
  spec: '| id | S# / file:line | axis | severity | impact | class | route |',
};

function isFindingsHeader(names: string[], carrier: Carrier): boolean {
  const required = ['id', 'severity', 'class', 'route', ...(carrier === 'ledger' ? ['folded'] : [])];
  return required.every((name) => names.includes(name));
}

function mayBeFinding(row: Row, idColumn = 0): boolean {
  const id = row.cells[idColumn] || row.cells[idColumn + 1] || '';
  return !isMarkId(id) && runKind(row) === null && !row.cells.every(isPlaceholder);
}

function readFindingsTable(table: Table, carrier: Carrier, report: Report): Finding[] {
  const columns = findColumns(table.names, COLUMNS);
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
        class: cell('class'),
        route: cell('route'),
      };
      const finding = toFinding({ ...named, folded: cells[columns.folded] }, carrier, row.line);
      if (finding.open && finding.severity === null) {
        const cause = `finding ${quote(finding.id)} has the unknown severity ${quote(finding.severityCell)}`;
        report('unknown-severity', row.line, `${cause}; write high, med or low`);
      }
      return finding;
    });
}

function readFindings(lines: Line[], carrier: Carrier, report: Report): Finding[] {
  return readTables(lines, (names) => isFindingsHeader(names, carrier)).flatMap((table) => {
    const { header, names, rows } = table;
    reportStrays(table, report);
    if (isFindingsHeader(names, carrier)) return readFindingsTable(table, carrier, report);
    if (!header) {
      for (const row of rows) if (mayBeFinding(row)) reportHeaderless(row, HEADERS[carrier], report);
    } else if ([header, ...rows].some((row) => mayBeFinding(row))) {
      const fix = `if it lists findings, give it the header ${HEADERS[carrier]}`;
      report('unknown-table', header.line, `the table under ${quote(header.text)} is not read; ${fix}`);
    }
    return [];
  });
}

/** Reads every table of a `review-findings.md`. An unclosed fence hides marks, but never a finding. */
export function parseFindings(text: string, file: string): FindingsLedger {
  const document = scan(text, file);
  const report = reporter(file, document.diagnostics);
  const findings = readFindings(revealed(document).lines, 'ledger', report);
  const marks = readMarks(document.lines, [], report);
  return { carrier: 'ledger', findings, ...marks, diagnostics: byLine(document.diagnostics) };
}

/** The `## Findings` of a `SPEC.md` with the marks in its `## Log`, or null when it has no such section. */
export function specFindings(document: ScannedDocument): FindingsLedger | null {
  const isFindings = levelTwo('findings');
  const shown = revealed(document);
  if (!shown.headings.some(isFindings)) return null;
  const diagnostics: Diagnostic[] = [];
  const report = reporter(document.file, diagnostics);
  const findings = readFindings(linesUnder(shown, isFindings), 'spec', report);
  const marks = readMarks(linesUnder(document, isFindings), readLog(document), report);
  return { carrier: 'spec', findings, ...marks, diagnostics: byLine(diagnostics) };
}
