import type { StatusWords } from '../cells/status.js';
import { columnName, findColumns } from '../markdown/tables.js';
import type { RelationOptions } from '../relations/words.js';
import { sanitize } from '../text.js';

/** The header that a feature index should have, for messages. */
export const EXPECTED_HEADER = '| NN | Slug | Status | Depends on | Summary |';
export const EXPECTED_FIX_HEADER = '| Issue | Topic | Status | Notes |';

/** A team's own headers. */
export interface ColumnNames {
  status?: string;
  dependsOn?: string;
  /** The column of slugs, or in a plain roadmap that of titles. */
  name?: string;
  id?: string;
  /** These six are read in a plain roadmap only. */
  parent?: string;
  assignees?: string;
  labels?: string;
  milestone?: string;
  priority?: string;
  projects?: string;
}

/** A team's own conventions for its tables, as `.workflow-status.json` gives them. */
export interface IndexOptions extends RelationOptions {
  columns?: ColumnNames;
  statuses?: StatusWords;
}

/** No header can have this name. */
const REPLACED = '-';
const STANDARD_NAMES = { status: 'status', dependsOn: 'dependson', name: 'slug', id: 'id' } as const;

/** A header's names, with the team's own turned into the standard ones. A column that they replace loses its name. */
export function standardNames(names: string[], columns: ColumnNames = {}): string[] {
  let renamed = names;
  for (const key of ['status', 'dependsOn', 'name', 'id'] as const) {
    const own = columns[key] === undefined ? -1 : names.indexOf(columnName(columns[key]));
    if (own < 0) continue;
    const replaced = { status: COLUMNS.status, dependsOn: COLUMNS.deps, name: COLUMNS.slug, id: COLUMNS.number }[key];
    renamed = renamed.map((name, at) => (at === own ? STANDARD_NAMES[key] : replaced.test(name) ? REPLACED : name));
  }
  return renamed;
}

/** The line of the config file that would settle a header or a word, to end a message. */
export function configHint(key: 'columns' | 'statuses', name: string, value: string): string {
  return `in .workflow-status.json: {"${key}": {${JSON.stringify(sanitize(name))}: ${JSON.stringify(sanitize(value))}}}`;
}

export const COLUMNS = {
  number: /^(?:nnn?|#|n|no|nr|num|number|id)$/,
  slug: /^slug$/,
  status: /^status$/,
  // A column of soft dependencies blocks nothing, but one of both kinds does.
  deps: /^(?!(?!.*hard).*soft)(?:hard(?:and|or)?(?:soft)?)?(?:depend(?!ents|ants|ed)|deps|dep$|blockedby|blockedon|blockers?$|blockers?hard|requires|prereq|wait(?:s|ing)(?:for|on)|predecessors?$)/,
  summary: /^(?:summary|notes?|description)$/,
  issue: /^issues?#?$/,
  pr: /^(?:prs?|pullrequest)#?$/,
  size: /^size$/,
  branch: /^branch$/,
  folder: /^folder$/,
  topic: /^topic$/,
};

/** The columns of a plain roadmap that say where a unit belongs and who may take it. */
export const DETAIL_COLUMNS = {
  parent: /^(?:parent(?:id|task|unit)?|partof|epic)$/,
  assignees: /^(?:owners?|assignees?|assigned(?:to)?|who|responsible)$/,
  labels: /^(?:labels?|tags?)$/,
  milestone: /^(?:milestone|(?:target)?(?:release|version)|phase|sprint|quarter)$/,
  priority: /^(?:priority|prio?)$/,
  projects: /^projects?$/,
};

export type Columns = Record<keyof typeof COLUMNS, number>;

export function isKnownColumn(name: string): boolean {
  return name === REPLACED || Object.values(COLUMNS).some((pattern) => pattern.test(name));
}

export function isFeatureHeader(names: string[]): boolean {
  return names.includes('slug') && names.includes('status');
}

export function isFixHeader(names: string[]): boolean {
  if (!names.includes('status')) return false;
  const { issue, folder, topic, slug } = findColumns(names, COLUMNS);
  return Math.max(issue, folder, topic, slug) >= 0;
}

export function columnsOf(names: string[]): Columns {
  const columns = findColumns(names, COLUMNS);
  // Whatever the first column is called, it is where people put the number.
  if (columns.number < 0 && !isKnownColumn(names[0] ?? '')) columns.number = 0;
  return columns;
}
