// What is known about one unit, once its copies, branches and pull requests have been matched up.
import type { LedgerFacts } from '@workflow-status/crash-recovery';
import type { UnitStatus } from '@workflow-status/envelope-schema';
import type { Pull } from '@workflow-status/forge-client';
import type { Step, Wording } from './action.js';
import type { BranchFacts, BranchState } from './branch.js';
import type { Origin } from './diagnostics.js';
import type { Links, Sides } from './dialect.js';
import type { ReviewFacts } from './reviews.js';
import type { Unit } from './unit.js';

/** What links units to each other. It is the unit's id, with a suffix where several units share that id. */
export type UnitRef = string;

export type MergeState =
  /** The forge says so, and the commits do not disagree. */
  | 'merged'
  /** The default branch's plan says so, and the forge does not disagree. */
  | 'merged-by-row'
  | 'unfinished'
  /** Its pull request merged, but its status never was `done`. */
  | 'stale-row'
  | 'pr-open'
  | 'pr-closed'
  /** The default branch's plan has it finished, but its pull request was reverted. */
  | 'reverted'
  /** Its pull request merged into a branch that is not the default one. */
  | 'merged-elsewhere'
  /** `done`, with no proof of a merge. */
  | 'unproven';

export interface UnitPull {
  number: number;
  url: string | null;
  /** Null when the forge was not read, or does not know the pull request. */
  pull: Pull | null;
}

/** How far a unit has come, whatever the other units say. A dialect's reviews see this much. */
export interface UnitState<Own = unknown> {
  id: string;
  /** Its copies, combined. */
  unit: Unit<Own>;
  status: UnitStatus;
  /** Which copy gave each part. */
  origins: Sides<Origin>;
  /** The branch that it is read on. */
  branch: BranchFacts | null;
  merge: MergeState;
  merged: boolean;
  pr: UnitPull | null;
  /** The forge was read, and has no pull request for the unit. */
  lacksPull: boolean;
  /** The id of the listed unit that does this one's work. */
  carrier: string | null;
  /** Begun, and not merged. */
  inFlight: boolean;
}

export interface UnitFacts extends UnitState<null> {
  ref: UnitRef;
  /** The name of its plan. With several plans, `id` starts with it, and `unit.id` does not. */
  planName: string;
  /** The projects that it touches, and all that depend on them. Only with a project graph. */
  projects?: readonly string[];
  /** As the default branch has it. */
  onDefault:
    | (Pick<Unit, 'status' | 'proves' | 'shelved' | 'statusFile'> & {
        /** Only the local default branch has it so, and that has diverged from its remote. */
        localOnly: boolean;
      })
    | null;
  /** Every branch that belongs to the unit, leftovers too. */
  branches: BranchFacts[];
  links: Links<UnitRef>;
  pulls: PullFacts;
  history: UnitHistory;
  /** Set when a commit on the default branch seems to have done its work. */
  shipped: Shipped | null;
  /** The paths in which its branch conflicts with the default branch. Null when that merge was not tried. */
  conflicts: readonly string[] | null;
  /** What its own files ask for next. Null when they leave nothing but the merge. */
  ownStep: Step | null;
  /** Null in a dialect that prescribes no reviews. */
  reviews: ReviewFacts | null;
  wording: Wording;
  /** A name for a new branch of the unit, which no branch has yet. */
  newBranch: string;
  /** `newBranch` is there already, since earlier units were built on it. */
  reusesBranch?: boolean;
  /** The names and contents of its own files, as they were read. */
  planTexts: readonly string[];
}

export interface Shipped {
  commit: string;
  /** What the commit did, as a clause: `names it`. */
  sign: string;
}

export interface PullFacts {
  /** Its open pull request is from a fork that is not ours. */
  foreign: boolean;
  /** The pull requests from branches that are, or were, named like the unit's own. Lowest number first. */
  ofBranches: readonly Pull[];
  /** For each merged pull request that looks like the unit's own, a clause on why it does not count. */
  rejected: string[];
  /** What the commits say about its merged pull request. */
  landing: Landing | null;
  /** The branch that has commits which its merged pull request lacks. */
  stranded: BranchFacts | null;
}

/** What the commits say about a unit. All but the first two fields are read only while it is unmerged. */
export interface UnitHistory {
  /** The checked-out commit has it finished. */
  finishedInHead: boolean;
  /** The checkout has planned it further than the default branch has. */
  plannedInCheckout: boolean;
  /** The files that its branch changes. Null when there is no merge base to compare with. */
  changedPaths: readonly string[] | null;
  /** Its phases on each branch that has unsaved work, by the branch's id. Null when they cannot be read. */
  ledgers: { branch: string; ledger: LedgerFacts | null }[];
  /** When its own files last changed on the default branch. Only for a begun unit with no commit on a branch. */
  changedAt: string | null;
  /** The dependencies that its branch has not taken in as the default branch has them. */
  staleNeeds: readonly UnitRef[];
  /** The default branch changed the unit's status or tasks after its branch forked. */
  staleOnBranch: boolean;
  /** For each of `staleNeeds` whose own branch this one was stacked on, the last commit that they share. */
  stackedOn: readonly string[];
  /** Its uncommitted files mark it as built, which no commit of its branch does yet. */
  finishedUncommitted: boolean;
  /** It is begun and has no branch, and none of the default branch's last 50 commits touched it. */
  longUntouched: boolean;
  /** The files outside the plan that its branch changes. */
  workPaths: readonly string[];
}

/** Null means that the commits at hand cannot tell. */
export interface Landing {
  /** The default branch's plan once showed the unit finished. */
  wasFinished: boolean;
  /** The default branch has taken the work out again. */
  reverted: boolean;
  /** The unit came into the plan after the merge. */
  plannedLater: boolean;
  /** Whether the default branch here, and the checked-out commit, contain the merge. */
  inDefault: boolean | null;
  inHead: boolean | null;
  /** The checked-out commit is the merge itself. */
  isHead: boolean;
  /** The checked-out commit is an earlier commit of the pull request. */
  headIsEarlier: boolean;
  /** The pull request changed something outside the plan. */
  hadWork: boolean | null;
}

/** The open pull request of a unit. */
export const openPullOf = ({ pr }: Pick<UnitState, 'pr'>): Pull | null => (pr?.pull?.state === 'open' ? pr.pull : null);

export const isOnBranch = ({ branches }: Pick<UnitFacts, 'branches'>, branch: BranchState): boolean =>
  branches.some(({ id }) => id === branch.id);
