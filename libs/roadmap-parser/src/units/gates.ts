// The two columns that gate work, Status and Depends on, as every kind of table reads and reports them.
import { readKeyword } from '../cells/keyword.js';
import { readList, splitEntry } from '../cells/list.js';
import { explainDoubt, STATUSES, type StatusLexicon, type StatusReading } from '../cells/status.js';
import type { Report } from '../diagnostics.js';
import type { Table } from '../markdown/tables.js';
import { isNoValue, quote, sanitize, withoutLeadingZeros } from '../text.js';
import { COLUMNS, configHint } from './columns.js';

/** How many rows or columns a guess looks at. */
const SAMPLE = 20;

/** Every column of each kind, since a second one must not be passed over. */
export interface GateColumns {
  status: number[];
  deps: number[];
}

export function gateColumns(names: string[]): GateColumns {
  const where = (pattern: RegExp) => names.flatMap((name, at) => (pattern.test(name) ? at : []));
  return { status: where(COLUMNS.status), deps: where(COLUMNS.deps) };
}

export function dependsOnIn(cells: string[], { deps }: GateColumns): string {
  return deps.map((at) => cells[at] ?? '').join('; ');
}

export function statusIn(cells: string[], columns: GateColumns, read: (cell: string) => StatusReading): StatusReading {
  const first = read(cells[columns.status[0] ?? 0] ?? '');
  const differs = (at: number) => !isNoValue(cells[at] ?? '') && read(cells[at] ?? '').status !== first.status;
  if (columns.status.length < 2 || !columns.status.some(differs)) return first;
  return { ...first, status: 'idea', shelved: null, foldedInto: null, statusDoubt: true, provesMerge: false };
}

/** `ifUnknown` says what becomes of a status that is no known word. */
export function reportStatus(
  {
    id,
    line,
    statusCell,
    statusWord,
    statusDoubt,
    unknownStatus,
  }: Partial<StatusReading> & { id: string; line: number; statusCell: string },
  ifUnknown: string,
  lexicon: StatusLexicon,
  report: Report,
): void {
  if (!statusDoubt && !unknownStatus) return;
  const subject = `${id}: status ${quote(statusCell)}`;
  const teach =
    unknownStatus && statusWord ? `, or say what it means ${configHint('statuses', statusWord, 'planned')}` : '';
  const fix = `use one of ${STATUSES.join(', ')}${teach}`;
  if (!statusDoubt) report('unknown-status', line, `${subject} ${ifUnknown}; ${fix}`);
  else
    report(
      'doubtful-status',
      line,
      `${subject} ${explainDoubt(statusCell, lexicon)}, so the unit is held; ${fix}, with any note in parentheses`,
    );
}

/** The end of a message about a table that is not read: the config line that names the column which it lacks. */
export function headerHint({ header, names, rows }: Table, lexicon: StatusLexicon): string {
  const status = names.indexOf('status');
  const sample = rows.slice(0, SAMPLE);
  const cellsOf = (at: number) => sample.map(({ cells }) => cells[at] ?? '');
  const worded = names.flatMap((_, at) => (at !== status && cellsOf(at).some((cell) => /^\D{2}/.test(cell)) ? at : []));
  // A status column has known words, or else the fewest different ones.
  const variety = (at: number) =>
    cellsOf(at).some((cell) => readKeyword(cell, lexicon).meaning !== null) ? 0 : new Set(cellsOf(at)).size;
  const guess =
    status >= 0
      ? worded[0]
      : worded
          .slice(0, SAMPLE)
          .reverse()
          .sort((a, b) => variety(a) - variety(b))[0];
  const cell = header?.cells[guess ?? -1];
  return cell ? `, or name its columns ${configHint('columns', status >= 0 ? 'name' : 'status', cell)}` : '';
}

// Columns whose numbers and keys are known not to be dependencies.
const NOT_DEPENDENCIES =
  /^(?:-$|pri|rank|order|point|sp$|effort|est|day|week|hour|phase|wave|tier|level|stage|milestone|sprint|version|release|block[si]|unblock|unlock|enable|depend[ae]n|depended|parent|epic|relat|see|soft|risk|task|test)|soft$/;

const sameKey = (text: string) => withoutLeadingZeros(text.toLowerCase().replace(/^#/, ''));

/**
 * For a table with no Depends on column. If one of its `unknown` columns holds nothing but blanks and the keys of other
 * rows, the rows that name any are held. Otherwise, with `warn`, the first unknown column is pointed out.
 */
export function holdForUnreadColumn<Unit extends { line: number; unreadableDeps: string[] }>(
  { header, names, rows }: Table,
  unknown: number[],
  units: Unit[],
  keyOf: (unit: Unit) => string,
  report: Report,
  warn: boolean,
): Unit[] {
  if (!header || unknown[0] === undefined) return units;
  const keys = new Set(units.map((unit) => sameKey(keyOf(unit))));
  const cellsByLine = new Map(rows.map(({ line, cells }) => [line, cells]));
  const cellOf = (unit: Unit, at: number) => cellsByLine.get(unit.line)?.[at] ?? '';
  const namesOthers = (unit: Unit, at: number) => {
    const words = readList(cellOf(unit, at)).entries.flatMap(splitEntry).map(sameKey);
    return words.every((word) => keys.has(word) && word !== sameKey(keyOf(unit)));
  };
  const found = unknown
    .slice(0, SAMPLE)
    .find(
      (at) =>
        !NOT_DEPENDENCIES.test(names[at] ?? '') &&
        units.every((unit) => namesOthers(unit, at)) &&
        units.some((unit) => readList(cellOf(unit, at)).entries.length > 0),
    );

  const title = header.cells[found ?? unknown[0]] ?? '';
  const fix = `rename it 'Depends on', or name it ${configHint('columns', 'dependsOn', title)}`;
  if (found === undefined) {
    const cause = "with no 'Depends on' column these rows have no dependencies";
    if (warn) report('no-dependency-column', header.line, `${cause}; if ${quote(title)} holds them, ${fix}`);
    return units;
  }
  const cause = `column ${quote(title)} seems to hold dependencies, so the rows that fill it are held`;
  report('unread-dependency-column', header.line, `${cause}; ${fix}. If it does not, add an empty 'Depends on' column`);
  return units.map((unit) =>
    isNoValue(cellOf(unit, found)) ? unit : { ...unit, unreadableDeps: [sanitize(cellOf(unit, found))] },
  );
}
