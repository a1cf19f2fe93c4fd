// What `collect/` hands to `decide/`, with no I/O left to do.
import type { Hint, LedgerFacts } from '@workflow-status/crash-recovery';
import type { Degradation, ReviewKit } from '@workflow-status/envelope-schema';
import type { ForgeFailure, ForgeSnapshot, Pull } from '@workflow-status/forge-client';
import type { LogEntry } from '@workflow-status/git-reader';
import type { Conventions } from './conventions.js';
import type { Found, Origin } from './diagnostics.js';
import type { Dialect, Links, Listing, Sides } from './dialect.js';
import type { Setup } from './process.js';
import type { Unit } from './unit.js';

export interface Facts {
  dialect: Dialect;
  conventions: Conventions;
  /** The dialects of other plans that are there too. */
  otherPlans: string[];
  /** Why the plan gives no units. */
  planProblem: NonNullable<Listing['problem']> | null;
  /** Features, then fixes, each in the plan's order. */
  units: UnitFacts[];
  /** Groups of indexes into `units` that share a name which must be unique. */
  duplicates: number[][];
  /** Null for a dialect with no process. */
  setup: Setup | null;
  git: GitFacts;
  forge: ForgeFacts;
  /** The units, branches and issues that the caller says are being worked on. */
  busyNames: readonly string[];
  hint: { hint: Hint } | { degradation: Degradation } | null;
  reviewKit: ReviewKit | null;
  /** The repository's own `owner/name`s, in lower case. */
  repos: readonly string[];
  diagnostics: Found[];
}

export interface GitFacts {
  /** Why git could not be read, with the remedy. */
  problem: { missingBinary: boolean; detail: string } | null;
  /** The name of the folder that holds the main worktree. */
  name: string | null;
  /** The checked-out commit. */
  head: string | null;
  /** The root, from the top of the work tree: empty, or ending in `/`. */
  prefix: string;
  shallow: boolean;
  hasRemote: boolean;
  /** `ref` is what to start a branch from, such as `origin/main`; `date` is its tip's. */
  defaultBranch: { name: string; ref: string; date: string | null } | null;
  /** The checkout first. Every other branch follows, and every detached worktree. */
  branches: BranchFacts[];
  /** Worktrees that cannot be read, and the git command that mends each. */
  lostWorktrees: { branch: string | null; remedy: 'prune' | 'repair' }[];
  /** The branch that each stash was made on. */
  stashes: (string | null)[];
  /** The repository was still changing when it was read for the last time. */
  unsteady: boolean;
}

/** A branch with its local ref, its remote-tracking ref and its worktree; or a detached worktree. */
export interface BranchFacts {
  /** Null for a detached worktree. */
  name: string | null;
  isDefault: boolean;
  /** The commit that it is read at. Null before the first commit. */
  tip: string | null;
  local: string | null;
  /** Such as `origin/feat/07-csv`. */
  remoteRef: string | null;
  /** Its remote-tracking tip, unless the default branch holds that. */
  remoteTip: string | null;
  /** A remote has it, or had it. */
  published: boolean;
  worktree: WorktreeFacts | null;
  /** From `git worktree lock`. `holderGone` is set when the reason names a process that no longer exists. */
  lock: { reason: string; holderGone: boolean } | null;
  /** Those that the default branch lacks, parents first. */
  commits: readonly LogEntry[];
  /** Where it left the default branch. */
  fork: string | null;
  /** The committer date of its tip, in UTC. */
  date: string | null;
  /** How many local commits neither the default branch nor a remote holds. When detached: that no ref holds. */
  unpushed: number;
  /** It had commits of its own, and the default branch took in all of their work. */
  takenIn: boolean;
  /** Why its copy of the plan could not be read. */
  unreadable: string | null;
  /** `former`: its unit is gone from the default branch. Else the units that it adds and that are not listed. */
  unlisted: 'former' | readonly string[];
}

export interface WorktreeFacts {
  path: string;
  /** The asker's own. */
  current: boolean;
  /** What git is in the middle of, such as `rebase`. */
  operation: string | null;
  dirty: readonly string[];
  unmerged: readonly string[];
  /** What the dirty files hold, as far as they were read. */
  contents: readonly Uint8Array[];
}

export type ForgeFacts =
  | {
      kind: 'read';
      snapshot: ForgeSnapshot;
      /** Closed issues before this day were not asked for. */
      closedSince: string;
    }
  | { kind: 'skipped'; why: string }
  | { kind: 'failed'; failure: ForgeFailure };

export interface UnitFacts<Own = unknown> {
  /** Its copies, combined. */
  unit: Unit<Own>;
  /** Which copy gave each part. */
  origins: Sides<Origin>;
  /** As the default branch has it. */
  onDefault: Unit | null;
  /** All that belong to it, leftovers too. */
  branches: BranchFacts[];
  /** The one that it is read on. */
  branch: BranchFacts | null;
  /** That branch has ticked one of its tasks. */
  ticked: boolean;
  /** The files that that branch changes; null when there is no merge base to compare with. */
  changedPaths: readonly string[] | null;
  /** Its phases on each branch that has unsaved work. Only under a process. */
  ledgers: ReadonlyMap<BranchFacts, LedgerFacts | null>;
  /** The pull request that it links, when the forge knows the number. */
  linkedPull: Pull | null;
  /** Those from branches that are, or were, named like its own. Lowest first. */
  branchPulls: readonly Pull[];
  /** What the commits say of its merged pull request. */
  landing: Landing | null;
  /** Whether the checked-out commit has it finished. */
  finishedInHead: boolean;
  /** When its own files last changed on the default branch. Only for a begun unit with no commit on a branch. */
  changedAt: string | null;
  links: Links;
  /** Indexes of the units that it needs, and that its branch has not taken in as the default branch has them. */
  staleNeeds: readonly number[];
  /** The default branch has given it a status or tasks that its branch has not seen. */
  staleOnBranch: boolean;
  /** The content of its own files, as they were read. */
  planTexts(): string[];
}

/** Null means that the commits at hand cannot tell. */
export interface Landing {
  /** The default branch's plan once showed the unit finished. */
  wasFinished: boolean;
  /** The default branch has taken its work out again. Only asked where the plan need not have shown it. */
  reverted: boolean;
  /** The unit came into the plan after the merge. */
  plannedLater: boolean;
  /** Whether the default branch here, and the checked-out commit, hold the merge. */
  inDefault: boolean | null;
  inHead: boolean | null;
  /** The checked-out commit is the merge itself. */
  isHead: boolean;
  /** The checked-out commit is an earlier one of the pull request. */
  headIsEarlier: boolean;
  /** It changed something outside the plan. */
  hadWork: boolean | null;
}
