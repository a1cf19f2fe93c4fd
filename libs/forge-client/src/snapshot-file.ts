import type {
  BlockReason,
  CiState,
  IssueLink,
  IssueState,
  MergeState,
  PullState,
  ReviewState,
  StateReason,
} from './snapshot.js';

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

/** @TJS-type integer */
type IssueNumber = number;

/** A failed check in a snapshot file. */
export interface StoredCheck {
  name: string;
  url?: string | null;
}

/** A blocker in another repository. With no keys, it is one that the token may not see. */
export interface StoredBlocker {
  /** `owner/name`. */
  repo?: string | null;
  number?: IssueNumber | null;
  state?: IssueState | null;
  stateReason?: StateReason | null;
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
  /** Whether the forge would merge it now. Only `clean` says yes. */
  mergeState?: MergeState | null;
  /** Why it is `blocked`, where no other key shows it. */
  blockReason?: BlockReason;
  failedChecks?: StoredCheck[];
  review?: ReviewState | null;
  /** The full id of the commit that the request for changes was about. */
  reviewSha?: string | null;
  /** The page of the request for changes. */
  reviewUrl?: string | null;
  /** The login of whoever opened it. */
  author?: string | null;
  /** The repository of the head branch, as `owner/name`. */
  headRepo?: string | null;
  /** The issues that its merge closes. */
  closes?: IssueNumber[];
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
  /** Why it was closed. */
  stateReason?: StateReason | null;
  /** When it was last reopened: an ISO 8601 day, or a time with its zone. */
  reopenedAt?: string | null;
  /** Its blockers, open or closed. A number is an issue or pull request of this repository. */
  blockedBy?: (IssueNumber | StoredBlocker)[];
  /** The issue that it is a sub-issue of. */
  parent?: IssueNumber | null;
  /**
   * How many of its sub-issues are open.
   * @TJS-type integer
   * @minimum 0
   */
  openChildren?: number;
  /** Logins. */
  assignees?: string[];
  /** The title of its milestone. */
  milestone?: string | null;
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
  /** The links between issues that the server does not have. */
  unsupportedLinks?: IssueLink[];
}
