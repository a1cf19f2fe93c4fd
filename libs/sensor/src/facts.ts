// What the collect stage hands to the decide stage: plain data, with no I/O left to do.
import type { BranchFacts, Hint, LedgerFacts } from '@workflow-status/crash-recovery';
import type { Degradation, Diagnostic, Dialect, ReviewKit } from '@workflow-status/envelope-schema';
import type { ForgeFailure, ForgeSnapshot, Pull } from '@workflow-status/forge-client';
import type { FileChange, LogEntry } from '@workflow-status/git-reader';
import type { ReceiptReading } from '@workflow-status/receipt-verifier';
import type {
  FindingsLedger,
  PhaseLedger,
  RepositoryState,
  Spec,
  Status,
  UnitRow,
} from '@workflow-status/roadmap-parser';
import type { Found } from './diagnostics.js';
import type { Subject } from './dialects.js';

export interface Facts {
  dialect: Dialect;
  stateLedger: StateLedgerFacts;
  /** Why the indexes give no units, with the remedy. */
  roadmapProblem: string | null;
  /** Dependencies written as bare numbers may be issues. */
  combinedIndex: boolean;
  /** Features, then fixes, each in file order. */
  units: UnitFacts[];
  git: GitFacts;
  forge: ForgeFacts;
  /** The day of the newest ship report or product audit. */
  lastReport: string | null;
  hint: { hint: Hint } | { degradation: Degradation } | null;
  reviewKit: ReviewKit | null;
  diagnostics: Found[];
}

export interface StateLedgerFacts {
  /** Null when the file is missing. */
  ledger: RepositoryState | null;
  /** The user's choice of whether a missing one blocks. */
  required: boolean | null;
  /** Its status on the default branch. */
  onDefault: RepositoryState['status'] | null;
}

export interface GitFacts {
  /** Why git could not be read, with the remedy. */
  problem: { missingBinary: boolean; detail: string } | null;
  /** The root, from the top of the work tree: empty, or ending in `/`. */
  prefix: string;
  defaultBranch: string | null;
  /** The checked-out branch; null when detached. */
  branch: string | null;
  /** The checkout first, then the other worktrees and local branches of units. */
  sites: SiteFacts[];
  /** Local branches whose unit is merged. */
  leftovers: string[];
  notes: string[];
}

export type ForgeFacts =
  | {
      kind: 'read';
      snapshot: ForgeSnapshot;
      /** Closed issues before this day were not asked for. */ closedSince: string;
    }
  | { kind: 'skipped'; why: string }
  | { kind: 'failed'; failure: ForgeFailure };

/** A place where a turn could have been interrupted. */
export interface SiteFacts extends Omit<BranchFacts, 'unit'> {
  checkout: boolean;
  /** An index into `Facts.units`; `leftover` when the unit was merged and its row removed. */
  unit: number | 'leftover' | null;
  ledger: LedgerFacts | null;
}

/** A row, and where that copy of it was read. */
export interface Sighting {
  row: UnitRow;
  /** A branch, or null for the checkout. */
  branch: string | null;
}

export type MergeState =
  /** The forge says so. */
  | 'merged'
  /** The default branch's row says `done`, and the forge does not disagree. */
  | 'merged-by-row'
  | 'unfinished'
  /** Its pull request merged, but its row is not `done`. */
  | 'stale-row'
  | 'pr-open'
  | 'pr-closed'
  /** `done`, with no proof of a merge. */
  | 'unproven';

export interface UnitPull {
  number: number;
  url: string | null;
  /** Null when the forge was not read, or does not know it. */
  pull: Pull | null;
}

export interface UnitFacts {
  /** The row that gives the unit's name and dependencies. */
  source: Sighting;
  /** The row that is furthest along. */
  furthest: Sighting;
  inCheckout: Sighting | null;
  onDefault: Sighting | null;
  status: Status;
  shelved: UnitRow['shelved'];
  merge: MergeState;
  pr: UnitPull | null;
  /** Numbers of all pull requests that are linked, or come from one of its branches. */
  pulls: number[];
  branch: string | null;
  /** What its commands name: itself, or the fix that carries it. */
  subject: Subject;
  /** The id of the fix row that does this unit's work. */
  carrier: string | null;
  /** Null for a merged unit, and for one whose files may not be read. */
  documents: UnitDocuments | null;
  /** Problems in the checkout's copy of its documents, when they were read elsewhere. */
  checkoutDiagnostics: Diagnostic[];
  /** Null for a unit with no branch. */
  history: UnitHistory | null;
  receipt: ReceiptReading | null;
}

export interface UnitDocuments {
  dir: string;
  folderExists: boolean;
  spec: Spec | null;
  closure: 'present' | 'absent-legacy' | 'blocked';
  phases: PhaseLedger;
  findings: { ledger: FindingsLedger; file: string; inSpec: boolean } | null;
  unlinkedIssues: { source: string; title: string }[];
  reviewCycles: { spec: number; plan: number };
  /** Ledgers that exist and could not be read. */
  unreadable: string[];
  diagnostics: Diagnostic[];
}

export interface UnitHistory {
  tip: string;
  /** Those that the default branch lacks, parents first. */
  commits: LogEntry[];
  unpushed: boolean;
  /** The tip of its remote-tracking branch, unless the default branch holds that. */
  remoteTip: string | null;
  /** Everything since the merge base; null when there is none to be found. */
  branchDiff: FileChange[] | null;
  /** Migrations on the branch that drop or delete data. */
  destructiveMigrations: string[];
  /** The checkpoint that the unreviewed diff starts at; null for the merge base. */
  baseline: string | null;
  unreviewedDiff: FileChange[] | null;
  /** Whether the newest review mark covers the bound files. False with no mark, null when history cannot tell. */
  markCurrent: boolean | null;
  /** The phase that was closed last, with its commit and all that the phase touched. */
  closedPhase: { id: string; sha: string; paths: string[] } | null;
}
