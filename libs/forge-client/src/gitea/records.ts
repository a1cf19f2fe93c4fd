import type { StoredIssue, StoredPull } from '../snapshot-file.js';
import type { CiState, IssueState } from '../snapshot.js';

export interface User {
  id: number;
  login: string;
}

export interface RepoRecord {
  owner: User;
  empty: boolean;
  mirror: boolean;
  has_issues: boolean;
  has_pull_requests: boolean;
  external_tracker?: object | null;
}

interface Entry {
  id: number;
  number: number;
  state: IssueState;
  title: string;
  /** How many there are. */
  comments: number;
}

export interface PullRecord extends Entry {
  html_url: string;
  merged: boolean;
  merged_at: string | null;
  updated_at: string;
  head: { label: string; sha: string; repo_id: number };
  base: { repo_id: number };
}

export interface IssueRecord extends Entry {
  body: string;
  labels: { name: string }[] | null;
  created_at: string;
}

export interface CommentRecord {
  body: string;
  user: User | null;
  /** Set on a comment migrated from another forge, whose `user` can be whoever ran the migration. */
  original_author?: string;
  created_at: string;
}

export interface StatusRecord {
  id: number;
  status: string;
}

export function toPull(record: PullRecord): StoredPull {
  return {
    number: record.number,
    state: record.merged ? 'merged' : record.state,
    title: record.title,
    url: record.html_url,
    // Once the branch is deleted, `ref` reads `refs/pull/N/head` and only `label` has its name.
    headRef: record.head.label,
    headSha: record.head.sha,
    fromFork: record.head.repo_id !== record.base.repo_id,
    mergedAt: record.merged_at,
  };
}

export function toIssue({ number, state, title, body, created_at }: IssueRecord): StoredIssue {
  return { number, state, title, body, createdAt: created_at };
}

/** From the latest status of each context. `warning` is neither a pass nor a failure, so it leaves CI unknown. */
export function ciOf(statuses: StatusRecord[]): CiState | null {
  const states = statuses.map(({ status }) => status);
  if (states.length === 0) return 'none';
  if (states.includes('failure') || states.includes('error')) return 'red';
  if (states.includes('pending')) return 'pending';
  return states.every((state) => state === 'success' || state === 'skipped') ? 'green' : null;
}
