/** `closed` means closed without a merge. */
export type PullState = 'open' | 'merged' | 'closed';

/** The state of an issue. */
export type IssueState = 'open' | 'closed';

/** All checks of a commit together. `none` means that it has no checks. */
export type CiState = 'green' | 'red' | 'pending' | 'none';

/** Where the reviews of a pull request stand. `changes-requested` stays when commits are pushed after the request. */
export type ReviewState = 'approved' | 'changes-requested' | 'required';

/**
 * Whether the forge would merge a pull request now. Only `clean` says yes. `behind` needs the base branch merged in,
 * `blocked` is refused for another reason, `queued` will merge by itself, and `unknown` is not decided yet.
 */
export type MergeState = 'clean' | 'behind' | 'blocked' | 'queued' | 'unknown';

/**
 * Why a pull request is `blocked`, where its other keys do not show it: a check was cancelled or awaits approval, it
 * depends on an open issue, it changes protected files, the merge must be signed, or the token may not read the rules.
 */
export type BlockReason = 'stopped-checks' | 'dependency' | 'protected-files' | 'signature' | 'hidden-rules';

/** Why an issue was closed. */
export type StateReason = 'completed' | 'not-planned' | 'duplicate';

/** A key of an issue that some forges cannot fill. */
export type IssueLink = 'blockedBy' | 'parent';

/** A check that failed on the head commit of a pull request. */
export interface FailedCheck {
  name: string;
  url: string | null;
}

/** A blocker in another repository. Every key is null when the blocker is hidden from the token. */
export interface OutsideBlocker {
  /** `owner/name`, in lower case. */
  repo: string | null;
  number: number | null;
  state: IssueState | null;
  stateReason?: StateReason | null;
}

/** A comment in the conversation of a pull request or an issue. */
export interface ForgeComment {
  body: string;
  /** Whether the author is known to have write access to the repository, or is one of `trustAuthors`. */
  trusted: boolean;
  /** A login, which ends in `[bot]` for an app. An issue's comment has one only if `trusted` is no guess. */
  author?: string | null;
  /** In UTC, like every time in a snapshot: `2026-03-01T12:00:00Z`. */
  createdAt: string | null;
}

/**
 * A pull request. Null or an absent key means unknown. A forge is asked for checks, reviews, comments, `draft`,
 * `mergeable` and `mergeState` only while the pull request is open.
 */
export interface Pull {
  number: number;
  state: PullState;
  title: string;
  url: string | null;
  /** The name of the head branch, which is a branch of another repository when `fromFork`. */
  headRef: string | null;
  headSha: string | null;
  fromFork: boolean;
  ci: CiState | null;
  mergedAt: string | null;
  /** The name of the branch that it merges into. */
  baseRef?: string | null;
  /** The commit that its merge left at the tip of `baseRef`. */
  mergeSha?: string | null;
  draft?: boolean;
  /** False when it is in conflict with `baseRef`. */
  mergeable?: boolean | null;
  mergeState?: MergeState | null;
  blockReason?: BlockReason;
  failedChecks?: FailedCheck[];
  review?: ReviewState | null;
  /** The commit that the latest standing request for changes was about. */
  reviewSha?: string | null;
  /** The page of that request. */
  reviewUrl?: string | null;
  /** The login of whoever opened it, which ends in `[bot]` for an app. */
  author?: string | null;
  /** The repository of `headRef`, as `owner/name` in lower case. */
  headRepo?: string | null;
  /** The issues of this repository that its merge closes, in ascending order. */
  closes?: number[];
  /** Oldest first. */
  comments: ForgeComment[];
}

/**
 * An issue. A forge is asked for `labels` and `comments` while it is open. For `planLabel` it is asked for `labels`, links,
 * `assignees` and `milestone` instead.
 */
export interface Issue {
  number: number;
  state: IssueState;
  title: string;
  body: string;
  labels: string[];
  createdAt: string | null;
  /** Absent while it is open. Null when the forge recorded no reason. */
  stateReason?: StateReason | null;
  /** When it was last reopened. Only an open issue of a plan has this. */
  reopenedAt?: string | null;
  /** The blockers that the forge links to it, open or closed. A number is an issue or pull request of this repository. */
  blockedBy?: (number | OutsideBlocker)[];
  /** The issue of this repository that it is a sub-issue of. */
  parent?: number | null;
  /** How many of its sub-issues are open, whether or not the snapshot has them. */
  openChildren?: number;
  /** Logins. */
  assignees?: string[];
  /** The title of its milestone. */
  milestone?: string | null;
  /** Oldest first. */
  comments: ForgeComment[];
}

/** What a forge said, with each list sorted by number. As JSON it is a valid snapshot file. */
export interface ForgeSnapshot {
  pulls: Pull[];
  issues: Issue[];
  /** The numbers that were looked up. One that is in neither `issues` nor `pulls` does not exist. */
  askedIssues?: number[];
  /** The links between issues that were asked for, and that this server does not have. */
  unsupportedLinks?: IssueLink[];
}
