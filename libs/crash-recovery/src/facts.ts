import type { UnitStatus } from '@workflow-status/envelope-schema';

export interface PhaseFacts {
  id: string;
  closed: boolean;
  /** How many of its boxes are ticked. */
  ticked: number;
  /** Whether a progress entry or log line says that it is done. */
  logged: boolean;
}

/** A unit's phase ledger, set against the commits of its branch. */
export interface LedgerFacts {
  /** As they stand in the working tree, or at the tip of a branch that has none. */
  phases: readonly PhaseFacts[];
  /** At the tip of the branch. */
  committed: readonly PhaseFacts[];
  /** At the commit that closed the last closed phase, or where the branch began. */
  settled: readonly PhaseFacts[];
  /** Commits since then that hold work, and not only plans. */
  codeCommits: number;
}

export interface UnitFacts {
  status: UnitStatus;
  merged: boolean;
  /** Its plan still needs a review. */
  gated: boolean;
  /** Why it may not run at all, such as an unmet dependency; null when it may. */
  held: string | null;
  /** May be null for a merged unit, and for a branch that is clean with nothing unpushed. */
  ledger: LedgerFacts | null;
}

/** What is known of one branch, or of a detached HEAD. */
export interface BranchFacts {
  /** Null for a detached HEAD. */
  branch: string | null;
  /** The path to cite, for a branch that is checked out in another worktree. */
  worktree: string | null;
  /** What git is in the middle of, such as `rebase`. */
  operation: string | null;
  /** Changed and untracked paths. */
  dirty: readonly string[];
  /** Paths with unresolved conflicts. */
  unmerged?: readonly string[];
  /** Whether a change to a path is work, and not planning. By default, any path outside `docs/` is. */
  isWork?: (path: string) => boolean;
  /** Commits that neither the default branch nor a remote holds. For a detached HEAD: that no ref holds. */
  unpushed: number;
  pushedBefore: boolean;
  hasRemote: boolean;
  /** Null for a branch of no unit. */
  unit: UnitFacts | null;
}

const isOutsideDocs = (path: string): boolean => !path.startsWith('docs/');

export const hasDirtyWork = ({ dirty, isWork = isOutsideDocs }: BranchFacts): boolean => dirty.some(isWork);
