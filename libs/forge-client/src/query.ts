import { utcTime } from './normalize.js';

/** What to read beyond the open pull requests, which are always read whole. */
export interface ForgeQuery {
  /** Pull requests to read however old they are. A number that is no pull request is left out of the snapshot. */
  pulls: number[];
  /** False leaves out the open issues that nothing else here selects. They are read whole by default. */
  openIssues?: boolean;
  /**
   * Also read the issues with this label, open and closed, with their links, assignees and milestone. Each number
   * that an open one links to or mentions is looked up, as if it were in `issues`.
   */
  planLabel?: string;
  /** Numbers to look up however old or closed they are. Each ends in `issues`, in `pulls`, or in neither if unused. */
  issues?: number[];
  /** Head branches whose pull requests to read, in any state and however old. */
  branches: string[];
  /** Also read the closed issues created at or after this ISO day or time. Null reads none. */
  closedIssuesSince: string | null;
  /** Also read the pull requests merged on or after this ISO day, in UTC. Null reads every merged one. */
  mergedSince: string | null;
  /**
   * Keep only this many of the pull requests that `mergedSince` selects, the most recently updated first. Without it,
   * thousands of merges cost more pages than a read has time for. It never drops one that `pulls` or `branches` names.
   */
  mergedLimit?: number;
}

/** A query as the adapters use it. Times are in UTC, so that they compare as strings. */
export interface Wanted {
  pulls: Set<number>;
  openIssues: boolean;
  planLabel: string | null;
  issues: Set<number>;
  branches: Set<string>;
  closedIssuesSince: string | null;
  mergedSince: string;
  mergedLimit: number;
  trustAuthors: readonly string[];
}

const EPOCH = '1970-01-01T00:00:00Z';
// GraphQL refuses a whole query over one number that is no 32-bit integer.
const MAX_NUMBER = 2 ** 31 - 1;

function possibleNumbers(numbers: number[] = []): Set<number> {
  return new Set(numbers.filter((number) => Number.isInteger(number) && number > 0 && number <= MAX_NUMBER));
}

/** A date that cannot be read selects everything, since too much is safer than too little. */
export function wantedBy(query: ForgeQuery, trustAuthors: readonly string[] = []): Wanted {
  return {
    pulls: possibleNumbers(query.pulls),
    openIssues: query.openIssues ?? true,
    planLabel: query.planLabel || null,
    issues: possibleNumbers(query.issues),
    branches: new Set(query.branches.filter(Boolean)),
    closedIssuesSince: query.closedIssuesSince === null ? null : (utcTime(query.closedIssuesSince) ?? EPOCH),
    mergedSince: utcTime(query.mergedSince) ?? EPOCH,
    mergedLimit: query.mergedLimit ?? Infinity,
    trustAuthors,
  };
}

/** Whether `time` is at or after `since`, which is a time from `Wanted`. */
export function isSince(time: string | null | undefined, since: string): boolean {
  return (utcTime(time) ?? '') >= since;
}
