import { byLine, reporter, type Diagnostic, type Report } from './diagnostics.js';
import type { Line, Row } from './markdown/line.js';
import { scan, type ScannedDocument } from './markdown/scan.js';
import { linesUnder } from './markdown/sections.js';
import { fitCells, readTables } from './markdown/tables.js';
import { fromFirstWord, isNoValue, isPlaceholder, isSafeSlug, plain, quote, sanitize, trimAny } from './text.js';

const STATES = ['draft', 'frozen', 'contradicted', 'resolved'] as const;

/** The state of the ledger. Work may start only when it is `frozen`. */
export type RepositoryStatus = (typeof STATES)[number];

/** What `REPOSITORY_STATE.md` says. */
export interface RepositoryState {
  /** `draft` when the file gives none of the four. */
  status: RepositoryStatus;
  /** The value as written, cleaned and sanitized. Null when there is no status line. */
  rawStatus: string | null;
  snapshotId: string | null;
  sourceRevision: string | null;
  /** What to resolve: the first open contradiction, else the last, else the snapshot. Always safe in a command. */
  contradictionId: string | null;
  diagnostics: Diagnostic[];
}

interface Field {
  label: string;
  value: string;
  line: number;
}

const LABEL = /^(status|snapshot(?: id)?|source(?: revision)?)_{0,2}(?: ?:_{0,2}(.*))?$/is;

const toStatus = (value: string) => STATES.find((state) => state === trimAny(fromFirstWord(value), '_.').toLowerCase());

/** Without code marks, emphasis and one closing note in parentheses. */
function clean(value: string): string {
  const text = plain(value);
  const note = text.endsWith(')') ? text.lastIndexOf('(') : -1;
  return (note < 0 ? text : text.slice(0, note)).trim();
}

function colonField({ kind, text, line }: Line): Field[] {
  if ((kind !== 'text' && kind !== 'item' && kind !== 'heading') || !text.includes(':')) return [];
  const [, label, value] = LABEL.exec(fromFirstWord(plain(text))) ?? [];
  return label && value?.trim() ? [{ label: label.toLowerCase(), value: clean(value), line }] : [];
}

function rowField({ cells, line }: Row, isHeader: boolean): Field[] {
  const label = LABEL.exec(trimAny(plain(cells[0] ?? ''), '_:'))?.[1]?.toLowerCase();
  // The unfilled template lists every state, and its pipes split them into cells.
  const isTemplate = label === 'status' && toStatus(clean(cells[2] ?? '')) !== undefined;
  const value = clean(isTemplate ? cells.slice(1).join(' | ') : (cells[1] ?? ''));
  // `| Status | Meaning |` heads a legend, and `| Source | Fact |` a list of facts.
  const headsColumn = isHeader && (label === 'source' || (label === 'status' && !toStatus(value)));
  return label === undefined || headsColumn ? [] : [{ label, value, line }];
}

/** Colon lines first, then table rows. */
function readFields({ lines }: ScannedDocument): Field[] {
  const rows = lines.flatMap((line, at) =>
    line.kind === 'row' ? rowField(line, lines[at + 1]?.kind === 'separator') : [],
  );
  return [...lines.flatMap(colonField), ...rows];
}

function readStatus(fields: Field[], report: Report): Pick<RepositoryState, 'status' | 'rawStatus'> {
  const [first, ...others] = fields.filter(({ label }) => label === 'status');
  const status = first && toStatus(first.value);
  if (!status) {
    const cause = first ? `status ${quote(first.value)} is none of ${STATES.join(', ')}` : 'there is no status line';
    report(
      'unknown-repository-state',
      first?.line ?? null,
      `${cause}, so it is read as draft; write one, as in 'Status: frozen'`,
    );
  }
  for (const other of status ? others : []) {
    if ((toStatus(other.value) ?? status) === status) continue;
    const message = `this line says ${quote(other.value)}, but line ${first?.line} says '${status}' and is followed; make them agree`;
    report('conflicting-repository-state', other.line, message);
  }
  return { status: status ?? 'draft', rawStatus: first ? sanitize(first.value) : null };
}

function readContradiction(document: ScannedDocument, report: Report): string | null {
  const lines = linesUnder(document, ({ level, name }) => level > 1 && name === 'contradictions');
  const all = readTables(lines, (names) => names.includes('resolution')).flatMap(({ names, rows }) =>
    rows.map((row) => {
      const cells = names.length > 0 ? fitCells(row, names.length, names.indexOf('newevidence'), report) : row.cells;
      const resolution = plain(
        (names.includes('resolution') ? cells[names.indexOf('resolution')] : cells.at(-1)) ?? '',
      );
      const open =
        isNoValue(resolution) || /^(?:open|pending|unresolved|needs[- ]input)/i.test(fromFirstWord(resolution));
      return { id: plain(cells[Math.max(names.indexOf('id'), 0)] ?? ''), open, line: row.line };
    }),
  );
  const listed = all.filter(({ id }) => !isPlaceholder(id));
  const chosen = listed.find(({ open }) => open) ?? listed.at(-1);
  if (!chosen || isSafeSlug(chosen.id)) return chosen?.id ?? null;
  report(
    'unsafe-contradiction-id',
    chosen.line,
    `id ${quote(chosen.id)} cannot go into a command; write one like C001`,
  );
  return null;
}

/** Reads the repository-state ledger, in its table form or as `Label: value` lines. */
export function parseRepositoryState(text: string, file: string): RepositoryState {
  const document = scan(text, file);
  const report = reporter(file, document.diagnostics);
  const fields = readFields(document);
  const valueOf = (...labels: string[]) => {
    const [found] = labels.flatMap((wanted) => fields.find(({ label }) => label === wanted) ?? []);
    return found && !isNoValue(found.value) ? sanitize(found.value) : null;
  };
  const snapshotId = valueOf('snapshot id', 'snapshot');
  return {
    ...readStatus(fields, report),
    snapshotId,
    sourceRevision: valueOf('source revision', 'source'),
    contradictionId: readContradiction(document, report) ?? (snapshotId && isSafeSlug(snapshotId) ? snapshotId : null),
    diagnostics: byLine(document.diagnostics),
  };
}
