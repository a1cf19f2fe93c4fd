import { cleanCell } from '../cells/clean.js';
import { readDependencies, type Dependency } from '../cells/dependencies.js';
import type { StatusReading } from '../cells/status.js';
import {
  firstNumber,
  issueInUrl,
  links,
  mentionedIssues,
  pullInUrl,
  reduceLinks,
  repoInUrl,
} from '../markdown/links.js';
import type { Relation } from '../relations/read-relations.js';
import { flatten, isNoValue, isSafeSlug, plain, sanitize, trimAny } from '../text.js';
import type { Columns } from './columns.js';
import { readPullRequest, type PullRequestLink } from './pull-request.js';
import { readSize, type Size } from './size.js';

/** What a unit of work is. */
export type UnitKind = 'feature' | 'fix';

/** The parser always gives these; a row that a caller builds may lack them. */
type Later = 'statusDoubt' | 'provesMerge';

/** One row of an index. */
export interface UnitRow extends Omit<StatusReading, Later>, Partial<Pick<StatusReading, Later>> {
  kind: UnitKind;
  /** `<number as written>-<slug>` for a feature, `fix-<issue>` for a fix. */
  id: string;
  /** A fix's number is its lowest issue. */
  number: number;
  /** A feature's number as written, such as `07`. */
  numberText: string;
  /** Empty for a fix whose row names no folder and has prose for a topic. */
  slug: string;
  /** False when the slug or folder must not become part of a path or a command. */
  safe: boolean;
  pr: PullRequestLink | null;
  /** Hard dependencies only. */
  deps: Dependency[];
  /** What the Depends on cell holds besides dependencies. Unless this is empty, `deps` may be incomplete. */
  unreadableDeps: string[];
  /** Where the other cells of an unfinished row may name other rows. Absent when there is no such place. */
  relations?: Relation[];
  /** The issues in the Issue cell. */
  issues: number[];
  /** The repository that the Issue cell links, as `owner/name`. */
  issueRepo?: string | null;
  /** A fix table's own numbering, where it has one besides the issue. */
  counter: number | null;
  /** The folder that the Folder cell names, without its parents. */
  folder: string | null;
  branch: string | null;
  size: Size | null;
  /** Flattened, not cut. */
  summary: string;
  file: string;
  line: number;
}

type Identity = Pick<UnitRow, 'id' | 'number' | 'numberText' | 'slug' | 'safe' | 'counter' | 'folder'>;
type Cell = (column: keyof Columns) => string;

// eslint-disable-next-line no-control-regex -- an escape or a change of direction makes a name look like another
const DISGUISE = /[\x1b\u202a-\u202e\u2066-\u2069]/;

/** A name without the link, backticks or bold around it. Marks inside it stay, so that it is found unsafe. */
function nameIn(cell: string): string {
  if (isNoValue(cell)) return '';
  if (isSafeSlug(cell)) return cell;
  const name = flatten(trimAny(reduceLinks(cell), '`* '));
  return isSafeSlug(name) || /\w[`*]+\w/.test(name) || DISGUISE.test(cell) ? name : flatten(cleanCell(cell)) || name;
}

/** A `*` in a branch's name is a pattern, so only bold marks around the whole name go. */
export function branchIn(cell: string): string | null {
  if (isNoValue(cell)) return null;
  return flatten(trimAny(reduceLinks(cell), '` ').replace(/^(\*{1,2})`?([^*].*?)`?\1$/, '$2')) || null;
}

function digitsIn(cell: string): string | undefined {
  if (/^\d{1,15}$/.test(cell)) return cell;
  return /^#?(\d{1,15})\.?$/.exec(cleanCell(cell.replaceAll('~', '')))?.[1];
}

export function repoIn(cell: string): string | null {
  const [link] = links(cell);
  return link ? repoInUrl(link.url) : null;
}

export function issuesIn(cell: string): number[] {
  if (cell === '') return [];
  // The text of a link is trusted over its address, and a note in parentheses names other issues.
  const labels = reduceLinks(cell, (label, url) => {
    if (pullInUrl(url) !== null) return '';
    const number = firstNumber(plain(label), /(?:^|#)(\d{1,15})\b/) ?? issueInUrl(url);
    return number === null ? label : `#${number}`;
  });
  const text = plain(labels).replace(/(?<=\d) ?\([^()]*\)/g, '');
  const mentioned = mentionedIssues(text);
  if (mentioned.length > 0 || /[^\d ,+&·;]|\d{16}/.test(text)) return mentioned;
  return text.match(/\d+/g)?.map(Number) ?? [];
}

function featureIdentity(cell: Cell, columns: Columns): Identity | null {
  const numberText = digitsIn(cell(columns.number < 0 ? 'issue' : 'number'));
  if (numberText === undefined) return null;
  const name = nameIn(cell('slug'));
  const safe = isSafeSlug(name);
  const slug = safe ? name : sanitize(name);
  return {
    id: `${numberText}-${slug}`,
    number: Number(numberText),
    numberText,
    slug,
    safe,
    counter: null,
    folder: null,
  };
}

function fixIdentity(cell: Cell, columns: Columns, issues: number[]): Identity | null {
  const folder = nameIn(cell('folder')).replace(/^(?:\.\/|\/?docs\/fix\/)|\/$/g, '');
  const counter = digitsIn(cell('number'));
  const lowest = issues.length > 0 ? issues.reduce((a, b) => Math.min(a, b)) : null;
  const onlyNumber = columns.issue < 0 && counter !== undefined ? Number(counter) : null;
  const number = lowest ?? firstNumber(folder, /^(\d{1,15})(?:-|$)/) ?? onlyNumber;
  if (number === null) return null;

  const topic = nameIn(cell(columns.slug < 0 ? 'topic' : 'slug'));
  // Beside a Folder column the topic is prose, and never part of a path.
  const name = columns.folder >= 0 && !isSafeSlug(topic) ? '' : topic;
  const slug = folder === '' ? name : folder.replace(/^\d+(?:-|$)/, '');
  const safe = (folder || slug) === '' || isSafeSlug(folder || slug);
  return {
    id: `fix-${number}`,
    number,
    numberText: String(number),
    slug: safe ? slug : sanitize(slug),
    safe,
    counter: counter === undefined || columns.issue < 0 ? null : Number(counter),
    folder: (safe ? folder : sanitize(folder)) || null,
  };
}

/** Reads cells that line up with their header. Null when the row has no number. */
export function readUnitRow(
  kind: UnitKind,
  cells: string[],
  columns: Columns,
  status: StatusReading,
  dependsOn: string,
  file: string,
  line: number,
): UnitRow | null {
  const cell: Cell = (column) => (columns[column] < 0 ? '' : (cells[columns[column]] ?? ''));
  const issues = issuesIn(cell('issue'));
  const identity = kind === 'feature' ? featureIdentity(cell, columns) : fixIdentity(cell, columns, issues);
  if (!identity) return null;
  const summary = cell(columns.summary < 0 && columns.folder >= 0 ? 'topic' : 'summary');
  const { deps, unreadable } = readDependencies(dependsOn);
  // Fields copied in by a spread make a slower and larger object, and a plan may have 50,000 of these.
  return {
    kind,
    id: identity.id,
    number: identity.number,
    numberText: identity.numberText,
    slug: identity.slug,
    safe: identity.safe,
    counter: identity.counter,
    folder: identity.folder,
    status: status.status,
    statusCell: status.statusCell,
    statusWord: status.statusWord,
    mapped: status.mapped,
    unknownStatus: status.unknownStatus,
    statusDoubt: status.statusDoubt,
    provesMerge: status.provesMerge,
    pending: status.pending,
    shelved: status.shelved,
    foldedInto: status.foldedInto,
    carriedBy: status.carriedBy,
    pr: readPullRequest({ status: cell('status'), pr: cell('pr'), issue: cell('issue'), summary }),
    deps,
    unreadableDeps: unreadable,
    issues,
    issueRepo: repoIn(cell('issue')),
    branch: branchIn(cell('branch')),
    size: readSize(cell('size')),
    summary: flatten(summary),
    file,
    line,
  };
}
