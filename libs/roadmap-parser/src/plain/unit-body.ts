// The lines under a unit: those nested in its item, or those of the section that describes it.
import { readTask } from '../cells/box.js';
import type { StatusLexicon, StatusWords } from '../cells/status.js';
import type { Report } from '../diagnostics.js';
import type { Line } from '../markdown/line.js';
import type { RelationReader } from '../relations/read-relations.js';
import { flatten } from '../text.js';
import type { ColumnNames } from '../units/columns.js';
import type { RowCache } from '../units/row-cache.js';
import { detailNamed, readFields, type Detail } from './fields.js';
import { linesUnder, ownLines, withSubsections, type Section } from './outline.js';
import type { PlainRow } from './plain-row.js';
import type { Roles } from './roles.js';
import { namesOpenWork } from './topic.js';

/** What holds for every unit of a file. */
export interface Context {
  file: string;
  lexicon: StatusLexicon;
  /** What the file's legend adds to the lexicon. */
  legend: StatusWords;
  columns: ColumnNames | undefined;
  relations: RelationReader;
  roles: Roles;
  report: Report;
  cache?: RowCache<PlainRow>;
}

export function readBody(lines: readonly Line[], { columns, relations }: Context) {
  const tasks = lines.flatMap((line) => readTask(line) ?? []);
  const openTasks = tasks.filter(({ state }) => state !== 'ticked').map(({ text }) => flatten(text));
  // What a task says about its own order is not said of the unit.
  const others = lines.filter((line) => !readTask(line));
  const fields = readFields(others);
  const details: Partial<Record<Detail, string>> = {};
  for (const { label, value } of fields) {
    const detail = detailNamed(label, columns);
    if (detail) details[detail] ??= value;
  }
  return {
    tasks: { done: tasks.length - openTasks.length, total: tasks.length },
    openTasks,
    relations: relations.lines(others),
    fields,
    details,
  };
}

/** The lines under headings and labels such as `Follow-ups`. */
function linesOfOpenWork(section: Section): Line[] {
  return withSubsections(section).flatMap((each) =>
    each !== section && namesOpenWork(each.topic)
      ? linesUnder(each)
      : each.lists.flatMap(({ label, entries }) =>
          namesOpenWork(label) ? entries.flatMap(({ first, nested }) => [first, ...nested]) : [],
        ),
  );
}

/**
 * The lines of a section and of those under it, less the sections that are skipped. They become part of a unit.
 * @param isDone A finished unit cannot stand for the bullets that its section lists as still to do. Boxes stay its tasks.
 */
export function takeSection(section: Section, { roles }: Context, isDone: boolean): Line[] {
  const open = new Set(isDone ? linesOfOpenWork(section).filter((line) => !readTask(line)) : []);
  const lines = withSubsections(section)
    .filter(({ skipped }) => !skipped)
    .flatMap(ownLines)
    .filter((line) => !open.has(line));
  for (const { line } of lines) roles.set(line, 'part');
  return lines.slice(1);
}
