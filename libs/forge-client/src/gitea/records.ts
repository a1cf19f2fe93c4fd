import type { StoredIssue, StoredPull } from '../snapshot-file.js';
import type { IssueState, StateReason } from '../snapshot.js';
import { closedBy } from './closing-keywords.js';

export interface User {
  id: number;
  login: string;
}

export interface RepoRecord {
  id: number;
  owner: User;
  full_name: string;
  default_branch: string;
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
  body: string;
  created_at: string;
  /** How many there are. */
  comments: number;
}

export interface PullRecord extends Entry {
  html_url: string;
  merged: boolean;
  merged_at: string | null;
  updated_at: string;
  user: User | null;
  head: { label: string; ref: string; sha: string; repo_id: number; repo: { full_name: string } | null };
  base: { ref: string; sha: string; repo_id: number };
  merge_base: string;
  merge_commit_sha: string | null;
  draft: boolean;
  mergeable: boolean;
}

export interface IssueRecord extends Entry {
  labels: { name: string }[] | null;
  assignees: User[] | null;
  milestone: { title: string } | null;
  repository: { id: number; full_name: string } | null;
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
  description?: string;
  target_url?: string;
}

export interface ReviewRecord {
  id: number;
  /** Null when a team is asked for the review. */
  user: User | null;
  state: string;
  commit_id: string;
  html_url: string;
  submitted_at: string;
  /** Whether the pull request's diff has changed since. */
  stale: boolean;
  official: boolean;
  dismissed: boolean;
}

/** What any reader may see of a branch's protection. */
export interface BranchRecord {
  protected?: boolean;
  /** Empty unless the token is an administrator's. */
  effective_branch_protection_name?: string;
  required_approvals: number;
  enable_status_check: boolean;
  status_check_contexts: string[] | null;
}

/** The rules of a branch's protection that only an administrator may see. */
export interface ProtectionRecord {
  block_on_rejected_reviews: boolean;
  block_on_official_review_requests: boolean;
  block_on_outdated_branch: boolean;
  ignore_stale_approvals: boolean;
  require_signed_commits: boolean;
  protected_file_patterns: string;
}

export interface FileRecord {
  filename: string;
  previous_filename?: string;
}

export function toPull(record: PullRecord, repo: RepoRecord): StoredPull {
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
    author: record.user?.login ?? null,
    headRepo: record.head.repo?.full_name ?? null,
    closes: [record.title, record.body].flatMap((text) => closedBy(text, repo.full_name)),
  };
}

export const labelsOf = ({ labels }: IssueRecord) => (labels ?? []).map(({ name }) => name);

/** Gitea records no reason for closing. Its two sets of default labels give one, as in `Reviewed/Won't Fix`. */
function stateReasonOf(record: IssueRecord): StateReason {
  const words = labelsOf(record).map((label) => label.toLowerCase().replace(/^.*\/|[^a-z]/g, ''));
  if (words.includes('duplicate')) return 'duplicate';
  return words.some((word) => ['wontfix', 'invalid', 'notplanned'].includes(word)) ? 'not-planned' : 'completed';
}

export function stateOf(record: IssueRecord): Pick<StoredIssue, 'state' | 'stateReason'> {
  return { state: record.state, ...(record.state === 'closed' && { stateReason: stateReasonOf(record) }) };
}

export function toIssue(record: IssueRecord): StoredIssue {
  const { number, title, body, created_at } = record;
  return { number, ...stateOf(record), title, body, createdAt: created_at };
}
