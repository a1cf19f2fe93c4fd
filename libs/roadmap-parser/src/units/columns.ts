import { findColumns } from '../markdown/tables.js';

/** The header that a feature index should have, for messages. */
export const EXPECTED_HEADER = '| NN | Slug | Status | Depends on | Summary |';
export const EXPECTED_FIX_HEADER = '| Issue | Topic | Status | Notes |';

export const COLUMNS = {
  number: /^(?:nnn?|#|n|no|nr|num|number|id)$/,
  slug: /^slug$/,
  status: /^status$/,
  deps: /^(?:hard)?(?:depend(?!ents|ants|ed)|deps|blockedby|requires|prereq)(?!.*soft)/,
  summary: /^(?:summary|notes?|description)$/,
  issue: /^issues?#?$/,
  pr: /^(?:prs?|pullrequest)#?$/,
  size: /^size$/,
  branch: /^branch$/,
  folder: /^folder$/,
  topic: /^topic$/,
};

export type Columns = Record<keyof typeof COLUMNS, number>;

export function isKnownColumn(name: string): boolean {
  return Object.values(COLUMNS).some((pattern) => pattern.test(name));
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
