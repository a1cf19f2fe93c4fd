import type { SnapshotFile, StoredComment, StoredIssue, StoredPull } from './snapshot-file.js';
import type { ForgeComment, ForgeSnapshot, Issue, Pull } from './snapshot.js';

// A time without a zone would be read in the machine's own.
const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d))?$/i;

/** An ISO day or zoned time in UTC, to the second, so that times compare as strings. Null for anything else. */
export function utcTime(text: string | null | undefined): string | null {
  const [time, day] = ISO_TIME.exec(text ?? '') ?? [];
  if (time === undefined || day === undefined || Number.isNaN(Date.parse(time))) return null;
  // Date turns 30 February into a day in March.
  if (!new Date(day).toISOString().startsWith(day)) return null;
  return `${new Date(time).toISOString().slice(0, 19)}Z`;
}

function normalizeComments(stored: StoredComment[] = []): ForgeComment[] {
  const comments = stored.map(({ body = '', trusted = false, author, createdAt }) => ({
    body,
    trusted,
    ...(author !== undefined && { author: author || null }),
    createdAt: utcTime(createdAt),
  }));
  const time = (comment: ForgeComment) => Date.parse(comment.createdAt ?? '');
  return comments.every((comment) => comment.createdAt) ? comments.sort((a, b) => time(a) - time(b)) : comments;
}

function normalizePull(pull: StoredPull): Pull {
  const { baseRef, mergeSha, draft, mergeable, review } = pull;
  return {
    number: pull.number,
    state: pull.state,
    title: pull.title ?? '',
    url: pull.url || null,
    headRef: pull.headRef || null,
    headSha: pull.headSha?.toLowerCase() || null,
    fromFork: pull.fromFork ?? false,
    ci: pull.ci ?? null,
    mergedAt: utcTime(pull.mergedAt),
    // These stay absent, so that a file without them is printed in a form that version 0.1 still reads.
    ...(baseRef !== undefined && { baseRef: baseRef || null }),
    ...(mergeSha !== undefined && { mergeSha: mergeSha?.toLowerCase() || null }),
    ...(draft !== undefined && { draft }),
    ...(mergeable !== undefined && { mergeable }),
    ...(review !== undefined && { review }),
    comments: normalizeComments(pull.comments),
  };
}

function normalizeIssue(issue: StoredIssue): Issue {
  return {
    number: issue.number,
    state: issue.state,
    title: issue.title ?? '',
    body: issue.body ?? '',
    labels: [...new Set(issue.labels)].sort(),
    createdAt: utcTime(issue.createdAt),
    comments: normalizeComments(issue.comments),
  };
}

function byNumber<Item extends { number: number }>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [item.number, item])).values()].sort((a, b) => a.number - b.number);
}

/** Fills in the defaults and sorts. Of two entries with one number, the later is kept. */
export function normalizeSnapshot({ pulls = [], issues = [], askedIssues }: SnapshotFile): ForgeSnapshot {
  return {
    pulls: byNumber(pulls).map(normalizePull),
    issues: byNumber(issues).map(normalizeIssue),
    ...(askedIssues && { askedIssues: [...new Set(askedIssues)].sort((a, b) => a - b) }),
  };
}
