// What `decide/` hands to the views, which show it and add no rule of their own. It is plain data.
import type { Classification, Recovery } from '@workflow-status/crash-recovery';
import type {
  Blocker,
  Degradation,
  Detail,
  OpenPr,
  PreExecution,
  Standing,
  State,
} from '@workflow-status/envelope-schema';
import type { Action, Command, Step } from './action.js';
import type { BranchFacts } from './branch.js';
import type { Found } from './diagnostics.js';
import type { Facts } from './facts.js';
import type { Hold, RunHoldCode } from './hold.js';
import type { Note } from './notes.js';
import type { Queue, Recommendation } from './queue.js';
import type { UnitFacts, UnitRef } from './unit-facts.js';

export interface Assessment {
  facts: Facts;
  state: State;
  /** What stops every unit. */
  holds: RunHold[];
  /** Git, the plan or the forge could not be read, so nothing else in the answer can be relied on. */
  partial: boolean;
  /** In the plan's order. */
  units: AssessedUnit[];
  /** Where each unit is in `units`. Use `unitAt`. */
  positions: { [ref: UnitRef]: number };
  /** All units, dependencies first. */
  order: UnitRef[];
  /** The longest chain of units in waves, first to last. Ties go by the plan's order. */
  criticalPath: UnitRef[];
  /** The unit of the checked-out branch. */
  checkedOut: UnitRef | null;
  queue: Queue;
  recommendation: Recommendation;
  /** The holds that the envelope lists, those of the run first. */
  blockers: Blocker[];
  recovery: Recovery<CrashRow>;
  overlaps: Overlap[];
  /** Units in flight that could not be compared with the others. */
  overlapsUnknown: string[];
  /** Null when the forge was not read. */
  openPulls: OpenPr[] | null;
  issues: IssueSignals | null;
  /** Null with no hint. */
  comparison: Comparison | null;
  /** The terms of `--only` that match no unit. */
  unmatched: string[];
  degradations: Degradation[];
  diagnostics: Found[];
  /** About the run as a whole. Each unit has its own too. */
  notes: Note[];
}

export interface RunHold extends Hold {
  code: RunHoldCode;
  /** Set when an agent can lift the hold. */
  command: Command | null;
}

export interface AssessedUnit {
  ref: UnitRef;
  id: string;
  facts: UnitFacts;
  /** For every view. */
  verdict: Verdict;
  /** For the envelope and the graph. */
  dependencies: Dependencies;
  /** For `plan`, `explain` and the graph. */
  schedule: Schedule;
  /** For `gate`: why the unit has not reached each goal, or null when it has. */
  gates: Record<GateGoal, string | null>;
  /** For `explain`: its place among the offered units, from 1, and why. Null when it is not offered. */
  rank: { position: number; reasons: string[] } | null;
  /** It is among the units that `--only` and `--skip` leave, or one of those waits for it. */
  relevant: boolean;
  /** For `next UNIT`. */
  queue: Queue;
  /** The worst of its branches that are not clean. */
  crash: CrashRow | null;
  /** For the envelope's `pre_execution`. */
  receipt: PreExecution | null;
  notes: Note[];
}

/** Why a unit is offered, from the highest rank to the lowest. */
export type Eligibility = 'resume' | 'in-flight' | 'startable' | 'stacked' | 'gated' | 'idea';

/** The one result for a unit. It is offered when it has a command and no hold. */
export interface Verdict {
  standing: Standing;
  /** A clause that follows the id. */
  why: string;
  /** Its next work or wait, whatever its holds. */
  step: Step;
  /** What moves it on, whether or not that may run now. Null while it waits for a person or a merge. */
  action: Action | null;
  /** Also null for an action that the dialect has no command for. */
  command: Command | null;
  /** What stops that action, most important first. */
  holds: Hold[];
  /** What does not stop that action, but will stop a later one or the merge. */
  laterHolds: Hold[];
  /** Null when it is not offered. */
  offered: Eligibility | null;
  /** Null when no open pull request is known. */
  mergeReady: boolean | null;
}

export interface Dependencies {
  /** The units that it depends on directly, merged ones included. */
  needs: UnitRef[];
  /** Its nearest unmerged ancestors. */
  unmetUnits: UnitRef[];
  /** As `#n`. */
  openIssues: string[];
  /** Issues that nothing shows to be completed, each with a clause on why. */
  unconfirmedIssues: { issue: string; why: string; remedy: string }[];
  /** Dependencies that lead nowhere or cannot be read, as written. */
  unknown: string[];
  /** The ids of `unmetUnits`, then the other lists. */
  unmet: string[];
  /** It is past design, unmerged, and has something unmet. */
  blocked: boolean;
  /** It meets the dependencies that other units have on it. */
  meetsOthers: boolean;
}

export interface Schedule {
  /** The unmerged units that it waits for: its nearest such ancestors, and the unit that carries it. */
  waitsOn: UnitRef[];
  /** Their ids, then open issues and dependencies that lead nowhere. */
  waitsFor: string[];
  awaitedBy: UnitRef[];
  /** Why merging other units would not be enough to let it start. */
  stuck: 'shelved' | 'roadmap-fault' | 'open-issue' | null;
  /** From 1. Null when it is merged, or when no amount of work on other units would let it start. */
  wave: number | null;
  /** It waits for no other unit, or something besides other units holds it. */
  rootCause: boolean;
  /** How many scheduled units wait for it, directly or not. Counted once it is built or in the first wave, unless there are too many. */
  unblocks: number | null;
}

/** `in-head` means merged, and held by the checked-out commit: the gate for a deploy. */
export const GATE_GOALS = ['startable', 'merge-ready', 'merged', 'in-head'] as const;

export type GateGoal = (typeof GATE_GOALS)[number];

/** The verdict on one branch or detached worktree. */
export interface CrashRow extends Classification {
  on: BranchFacts;
  unit: UnitRef | null;
  resume: { action: Action; command: Command } | null;
}

/** Files that each of these branches changes, committed or not. */
export interface Overlap {
  branches: { unit: string; branch: string }[];
  /** From the root, sorted. */
  files: string[];
  /** Whether a trial merge of two of the branches conflicts in one of the files. Null when not all pairs were tried. */
  conflict: boolean | null;
}

export interface IssueSignals {
  urgent: NonNullable<Detail['urgent']['issues']>;
  /** Lowest first. */
  untriaged: number[];
  /** Closed to further work by a label. */
  declined: number[];
  postponed: Detail['pending_triage'];
}

/** How this run differs from the previous one. */
export interface Comparison {
  /** How the state or the recommendation differs; null when both match. */
  divergence: string | null;
  /** A recommended step that should have moved a unit on, and has not. */
  stall: string | null;
  /** Units whose standing differs, when the hint is a whole envelope. `from` is null for a new unit. */
  moved: { unit: string; from: string | null; to: Standing }[];
}

type Units = Pick<Assessment, 'units' | 'positions'>;

export function unitAt({ units, positions }: Units, ref: UnitRef): AssessedUnit {
  const unit = units[positions[ref] ?? -1];
  if (!unit) throw new Error(`no unit has the reference ${ref}`);
  return unit;
}

export const unitsAt = (all: Units, refs: readonly UnitRef[]): AssessedUnit[] => refs.map((ref) => unitAt(all, ref));

export const checkedOutUnit = (assessment: Assessment): AssessedUnit | null =>
  assessment.checkedOut === null ? null : unitAt(assessment, assessment.checkedOut);
