import type { SnapshotFile, StoredBlocker, StoredComment, StoredIssue, StoredPull } from './snapshot-file.js';
import type { ForgeComment, ForgeSnapshot, Issue, OutsideBlocker, Pull } from './snapshot.js';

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

const ascending = (numbers: number[]) => [...new Set(numbers)].sort((a, b) => a - b);

function normalizePull(pull: StoredPull): Pull {
  const { baseRef, mergeSha, draft, mergeable, mergeState, blockReason, failedChecks } = pull;
  const { review, reviewSha, reviewUrl, author, headRepo, closes } = pull;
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
    ...(mergeState !== undefined && { mergeState }),
    ...(blockReason && { blockReason }),
    ...(failedChecks && { failedChecks: failedChecks.map(({ name, url }) => ({ name, url: url || null })) }),
    ...(review !== undefined && { review }),
    ...(reviewSha !== undefined && { reviewSha: reviewSha?.toLowerCase() || null }),
    ...(reviewUrl !== undefined && { reviewUrl: reviewUrl || null }),
    ...(author !== undefined && { author: author || null }),
    ...(headRepo !== undefined && { headRepo: headRepo?.toLowerCase() || null }),
    ...(closes && { closes: ascending(closes) }),
    comments: normalizeComments(pull.comments),
  };
}

function normalizeBlockers(blockers: (number | StoredBlocker)[]): (number | OutsideBlocker)[] {
  const outside = blockers
    .filter((blocker) => typeof blocker !== 'number')
    .map(({ repo, number = null, state = null, stateReason }) => ({
      repo: repo?.toLowerCase() || null,
      number,
      state,
      ...(stateReason !== undefined && { stateReason }),
    }));
  return [...ascending(blockers.filter((blocker) => typeof blocker === 'number')), ...outside];
}

function normalizeIssue(issue: StoredIssue): Issue {
  const { stateReason, reopenedAt, blockedBy, parent, openChildren, assignees, milestone } = issue;
  return {
    number: issue.number,
    state: issue.state,
    title: issue.title ?? '',
    body: issue.body ?? '',
    labels: [...new Set(issue.labels)].sort(),
    createdAt: utcTime(issue.createdAt),
    ...(stateReason !== undefined && { stateReason }),
    ...(reopenedAt !== undefined && { reopenedAt: utcTime(reopenedAt) }),
    ...(blockedBy && { blockedBy: normalizeBlockers(blockedBy) }),
    ...(parent !== undefined && { parent }),
    ...(openChildren !== undefined && { openChildren }),
    ...(assignees && { assignees: [...new Set(assignees)].sort() }),
    ...(milestone !== undefined && { milestone: milestone || null }),
    comments: normalizeComments(issue.comments),
  };
}

function byNumber<Item extends { number: number }>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [item.number, item])).values()].sort((a, b) => a.number - b.number);
}

/** Fills in the defaults and sorts. Of two entries with one number, the later is kept. */
export function normalizeSnapshot({
  pulls = [],
  issues = [],
  askedIssues,
  unsupportedLinks,
}: SnapshotFile): ForgeSnapshot {
  return {
    pulls: byNumber(pulls).map(normalizePull),
    issues: byNumber(issues).map(normalizeIssue),
    ...(askedIssues && { askedIssues: ascending(askedIssues) }),
    ...(unsupportedLinks && { unsupportedLinks: [...new Set(unsupportedLinks)].sort() }),
  };
}
