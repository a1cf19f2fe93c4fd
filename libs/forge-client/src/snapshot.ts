/** `closed` means closed without a merge. */
export type PullState = 'open' | 'merged' | 'closed';

/** The state of an issue. */
export type IssueState = 'open' | 'closed';

/** All checks of a commit together. `none` means that it has no checks. */
export type CiState = 'green' | 'red' | 'pending' | 'none';

/** Where the reviews of a pull request stand. `required` also means a request for changes that the head is newer than. */
export type ReviewState = 'approved' | 'changes-requested' | 'required';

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
 * A pull request. Null or an absent key means unknown. A forge is asked for `ci`, `comments`, `draft`, `mergeable` and
 * `review` only while the pull request is open.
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
  review?: ReviewState | null;
  /** Oldest first. */
  comments: ForgeComment[];
}

/** An issue. A forge is asked for `labels` and `comments` only while the issue is open. */
export interface Issue {
  number: number;
  state: IssueState;
  title: string;
  body: string;
  labels: string[];
  createdAt: string | null;
  /** Oldest first. */
  comments: ForgeComment[];
}

/** What a forge said, with each list sorted by number. As JSON it is a valid snapshot file. */
export interface ForgeSnapshot {
  pulls: Pull[];
  issues: Issue[];
  /** The numbers that were looked up. One that is in neither `issues` nor `pulls` does not exist. */
  askedIssues?: number[];
}
