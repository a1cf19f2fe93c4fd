import type { StoredIssue, StoredPull } from '../snapshot-file.js';
import type { IssueState } from '../snapshot.js';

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
  base: { ref: string; sha: string; repo_id: number };
  merge_base: string;
  merge_commit_sha: string | null;
  draft: boolean;
  mergeable: boolean;
}

export interface IssueRecord extends Entry {
  body: string;
  labels: { name: string }[] | null;
  created_at: string;
  /** Set when the number is that of a pull request. */
  pull_request?: object | null;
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
  context: string;
  status: string;
}

export interface ReviewRecord {
  id: number;
  /** Null when a team is asked for the review. */
  user: User | null;
  state: string;
  commit_id: string;
  official: boolean;
  dismissed: boolean;
}

/** What any reader may see of a branch's protection. */
export interface BranchRecord {
  required_approvals: number;
  enable_status_check: boolean;
  status_check_contexts: string[] | null;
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
    baseRef: record.base.ref,
    mergeSha: record.merged ? record.merge_commit_sha : null,
  };
}

export function toIssue({ number, state, title, body, created_at }: IssueRecord): StoredIssue {
  return { number, state, title, body, createdAt: created_at };
}
