// What a unit says about its place in the plan and about who may take it, in columns or in `Label: value` lines.
import { cleanCell, SYMBOL } from '../cells/clean.js';
import { markForPeople } from '../cells/people.js';
import type { Line } from '../markdown/line.js';
import { columnName } from '../markdown/tables.js';
import { isNoValue, sanitize, trimAny } from '../text.js';
import { DETAIL_COLUMNS, type ColumnNames } from '../units/columns.js';
import { inEnglish } from './languages.js';
import type { PlainRow } from './plain-row.js';

/** A cell with its header, or a line such as `**Owner:** Ana`. */
export interface Field {
  label: string;
  value: string;
  line: number;
}

export type Detail = keyof typeof DETAIL_COLUMNS;
export type Details = Pick<PlainRow, Detail | 'forPeople'>;

const DETAILS = Object.keys(DETAIL_COLUMNS) as Detail[];
const NOBODY = /^(?:tbd|tba|unassigned|nobody|anyone|any|open|\?+)$/i;

/** The fields on a line. There may be several, as in `Status: done | Owner: Ana`. */
export function readField({ text, line }: Line): Field[] {
  if (!/[:：]/.test(text)) return [];
  const parts = cleanCell(text).split(/ [|·] (?=[^:|·]{1,30}:)/);
  return parts.flatMap((part) => {
    const [, label, value = ''] = /^[> ]*([^:]{1,30}):(.*)/s.exec(part) ?? [];
    return label === undefined ? [] : { label: label.replace(SYMBOL, '').trim(), value: value.trim(), line };
  });
}

export const isStatusField = ({ label }: Field) => /^(?:status|state)$/.test(inEnglish(label.toLowerCase()));

/** The fields of some lines. A label with nothing after it takes the list under it. */
export function readFields(lines: readonly Line[]): Field[] {
  const fields: Field[] = [];
  let open: { field: Field; indent: number } | null = null;
  for (const line of lines) {
    if (line.kind === 'blank') continue;
    if (open && line.kind === 'item' && line.indent > open.indent) {
      open.field.value += `${open.field.value && '; '}${line.text}`;
      continue;
    }
    const found = line.kind === 'text' || line.kind === 'item' ? readField(line) : [];
    for (const field of found) fields.push(field);
    const [field] = found;
    open = field?.value === '' ? { field, indent: line.kind === 'item' ? line.indent : -1 } : null;
  }
  return fields;
}

/** The detail that a header or a label names. A team's own header replaces the usual ones. */
export function detailNamed(label: string, columns: ColumnNames = {}): Detail | null {
  const name = columnName(label);
  const own = DETAILS.find((detail) => columns[detail] !== undefined && columnName(columns[detail]) === name);
  const english = inEnglish(name);
  return own ?? DETAILS.find((detail) => !columns[detail] && DETAIL_COLUMNS[detail].test(english)) ?? null;
}

function valuesIn(cell: string | undefined): string[] {
  if (!cell) return [];
  const parts = cleanCell(cell.replace(/` +`/g, ', '))
    .replace(SYMBOL, '')
    .split(/[,;\n]| [&+/] | and | (?=@)/);
  return parts.map((part) => sanitize(trimAny(part, '[]" '))).filter((part) => !isNoValue(part) && !NOBODY.test(part));
}

/**
 * @param cells The value of each detail that the unit gives.
 * @param texts Where else a mark for people may stand, such as its name and its notes.
 */
export function readDetails(cells: Partial<Record<Detail, string>>, texts: string[], heading: string | null): Details {
  const one = (cell?: string) =>
    !cell || isNoValue(cell) ? null : sanitize(cleanCell(cell).replace(SYMBOL, '')) || null;
  return {
    parent: one(cells.parent),
    assignees: valuesIn(cells.assignees),
    labels: valuesIn(cells.labels),
    milestone: one(cells.milestone) ?? heading,
    priority: one(cells.priority),
    projects: valuesIn(cells.projects),
    forPeople: markForPeople([cells.labels ?? '', cells.assignees ?? '', ...texts].join('\n')),
  };
}
