import type { CiState, IssueState, PullState, ReviewState } from './snapshot.js';

// Users keep these files and write scripts that make them: add optional keys, and never change or remove one.

/** A comment in a snapshot file. */
export interface StoredComment {
  body?: string;
  /** Whether the author may write to the repository. False when absent. */
  trusted?: boolean;
  /** A login, which ends in `[bot]` for an app. On an issue's comment, it says that `trusted` is no guess. */
  author?: string | null;
  /** An ISO 8601 day, or a time with its zone. */
  createdAt?: string | null;
}

/** A pull request in a snapshot file. */
export interface StoredPull {
  /**
   * @TJS-type integer
   * @minimum 1
   */
  number: number;
  state: PullState;
  title?: string;
  url?: string | null;
  /** The name of the head branch, without `refs/heads/`. */
  headRef?: string | null;
  /** The full id of the head commit. */
  headSha?: string | null;
  /** Whether the head branch is in another repository. False when absent. */
  fromFork?: boolean;
  /** Unknown when null or absent. */
  ci?: CiState | null;
  /** An ISO 8601 day, or a time with its zone. */
  mergedAt?: string | null;
  /** The name of the branch that it merges into, without `refs/heads/`. */
  baseRef?: string | null;
  /** The full id of the commit that its merge left at the tip of that branch. */
  mergeSha?: string | null;
  draft?: boolean;
  /** False when it is in conflict. Unknown when null or absent. */
  mergeable?: boolean | null;
  /** `required` also stands for a request for changes that the head is newer than. */
  review?: ReviewState | null;
  /** Oldest first, unless each has a `createdAt`. */
  comments?: StoredComment[];
}

/** An issue in a snapshot file. */
export interface StoredIssue {
  /**
   * @TJS-type integer
   * @minimum 1
   */
  number: number;
  state: IssueState;
  title?: string;
  body?: string;
  labels?: string[];
  /** An ISO 8601 day, or a time with its zone. */
  createdAt?: string | null;
  /** Oldest first, unless each has a `createdAt`. */
  comments?: StoredComment[];
}

/** The pull requests and issues of one repository, as a file. A missing list is empty. */
export interface SnapshotFile {
  $schema?: string;
  version?: 1;
  pulls?: StoredPull[];
  issues?: StoredIssue[];
  /**
   * The numbers that were looked up. One that is in neither list does not exist.
   * @items.type integer
   */
  askedIssues?: number[];
}
