// What `decide/` hands to the views. They show it, and add no rule of their own.
import type { Classification, Recovery } from '@workflow-status/crash-recovery';
import type {
  Blocker,
  Busy,
  Degradation,
  Detail,
  Diagnostic,
  NextReason,
  Standing,
  State,
  UnitStatus,
} from '@workflow-status/envelope-schema';
import type { Pull } from '@workflow-status/forge-client';
import type { Action, Command, Need, Step } from './action.js';
import type { BranchFacts, Facts, UnitFacts } from './facts.js';
import type { Overview, UnitDetails } from './process.js';
import type { Unit } from './unit.js';

export interface Assessment {
  facts: Facts;
  state: State;
  /** At the same indexes as `facts.units`. */
  units: AssessedUnit[];
  /** The same units, dependencies first. */
  order: AssessedUnit[];
  /** The longest chain of units in waves, first to last. Ties go by the plan's order. */
  criticalPath: AssessedUnit[];
  /** A unit's unmerged ancestors in dependency order, then itself. */
  buildOrder(unit: AssessedUnit): { ids: string[]; truncated: boolean };
  /** The unit of the checked-out branch. */
  checkedOut: AssessedUnit | null;
  /** Run-scoped ones first. */
  blockers: Blocker[];
  recovery: Recovery<CrashRow>;
  busy: BusyEntry[];
  /** Names given as busy that match no unit, branch or issue. */
  unknownBusy: string[];
  issues: IssueSignals | null;
  diagnostics: Diagnostic[];
}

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
  /** Its pull request merged into a branch that is not the default one. */
  | 'merged-elsewhere'
  /** `done`, with no proof of a merge. */
  | 'unproven';

export interface UnitPull {
  number: number;
  url: string | null;
  /** Null when the forge was not read, or does not know it. */
  pull: Pull | null;
}

/** How far a unit has come, whatever the other units say. */
export interface UnitState<Own = unknown> {
  id: string;
  unit: Unit<Own>;
  facts: UnitFacts<Own>;
  status: UnitStatus;
  merge: MergeState;
  merged: boolean;
  pr: UnitPull | null;
  /** Merged pull requests that look like its own and are not, each as a clause. */
  rejectedPulls: string[];
  /** The branch that has commits which its merged pull request lacks. */
  stranded: BranchFacts | null;
  /** The id of the listed unit that does this one's work. */
  carrier: string | null;
  /** Begun, and not merged. */
  inFlight: boolean;
  /** The forge was read, and has no pull request for it. */
  lacksPull: boolean;
  dormant: boolean;
}

export interface Edges {
  /** Indexes of the units that it depends on directly, merged ones included. */
  needs: number[];
  /** Indexes of its nearest unmerged ancestors. */
  unmetUnits: number[];
  /** As `#n`. */
  openIssues: string[];
  /** Dependencies that lead nowhere or cannot be read, as written. */
  unknown: string[];
  /** The ids of `unmetUnits`, then the other two lists. */
  unmet: string[];
}

/** A unit, before the state of the work trees is taken into account. */
export interface JudgedUnit<Own = unknown> extends UnitState<Own> {
  /** Its place in the plan. Ids can be shared, so this is what tells two units apart. */
  index: number;
  edges: Edges;
  /** Cycles, shared names and dependencies that lead nowhere. */
  faults: Blocker[];
  /** Its description must be repaired before work on it starts or goes on. */
  faulty: boolean;
  gated: boolean;
  step: Step;
  /** What `step` asks for. A faulty unit has none, unless it is in flight. */
  stepAction: Action | null;
  stepCommand: Command | null;
  /** Its faults, and whatever else stops it. */
  blockers: Blocker[];
  diagnostics: Diagnostic[];
  details(): UnitDetails;
}

export type Turn = 'resume' | 'in-flight' | 'startable' | 'gated' | 'idea';

export interface AssessedUnit<Own = unknown> extends JudgedUnit<Own> {
  /** The worst of its branches that are not clean. */
  crash: CrashRow | null;
  busy: BusyEntry | null;
  standing: Standing;
  /** A clause that follows its id. */
  why: string;
  /** What moves it on, whether or not its turn has come. Null while it waits for a person or a merge. */
  action: Action | null;
  /** Also null for an action that the dialect has no command for. */
  command: Command | null;
  /** Why its command may run now; null when its turn has not come. */
  turn: Turn | null;
  /** Null when no open pull request is known. */
  mergeReady: boolean | null;
  /** Indexes of the unmerged units that it waits for: its nearest such ancestors, and the unit that carries it. */
  waitsOn: number[];
  /** Their ids, then open issues and dependencies that lead nowhere. */
  waitsFor: string[];
  awaitedBy: number[];
  /** Why merging other units would not be enough. */
  hold: 'shelved' | 'roadmap-fault' | 'open-issue' | null;
  /** From 1. Null when it is merged, or when no amount of work on other units would let it start. */
  wave: number | null;
}

/** The verdict on one branch or detached worktree. */
export interface CrashRow extends Classification {
  on: BranchFacts;
  /** An index into `units`. */
  unit: number | null;
  resume: { action: Action; command: Command } | null;
}

export interface BusyEntry extends Busy {
  /** An index into `units`. */
  index: number | null;
}

export interface IssueSignals {
  urgent: NonNullable<Detail['urgent']['issues']>;
  /** Lowest first. */
  untriaged: number[];
  /** Closed to further work by a label. */
  declined: ReadonlySet<number>;
  postponed: Detail['pending_triage'];
}

/** Something that could be run now. */
export interface Candidate {
  /** Both are null when there is nothing to run. */
  action: Action | null;
  command: Command | null;
  /** A sentence without its full stop. */
  why: string;
  unit: AssessedUnit | null;
  /** Where to run it. */
  branch: BranchFacts | null;
  resume: boolean;
  /** It deals with an issue that is labelled urgent or fix-next. */
  urgent: boolean;
}

export interface Recommendation extends Candidate {
  reason: NextReason;
  /** How many candidates had the same rank. */
  candidateCount: number;
  /** Every other candidate, best first. */
  others: Candidate[];
}

export type Outlook = 'blocked' | 'work' | 'wait' | 'person' | 'done';

/** What can run side by side, what waits for a person, and who is working. */
export interface Queue {
  outlook: Outlook;
  work: Assignment[];
  waiting: Errand[];
  busy: BusyEntry[];
  /** Units that wait for other units. */
  blocked: AssessedUnit[];
  /** Units that only wait for their checks. */
  checking: AssessedUnit[];
}

export type Assignment = Candidate & { action: Action; command: Command };

/** A job for a person. */
export interface Errand {
  /** A unit's id, an issue as `#51`, or null for a branch of no unit. */
  subject: string | null;
  unit: AssessedUnit | null;
  need: Need;
  /** A sentence without its full stop. */
  why: string;
  since: string | null;
}

export interface Note {
  text: string;
  /** It tells a person nothing, or nothing that a diagnostic does not. */
  forDrivers?: boolean;
}

/** Something that was read, and where. */
export interface Evidence {
  text: string;
  source: Partial<{
    file: string | null;
    line: number | null;
    branch: string | null;
    commit: string | null;
    pr: number | null;
    url: string | null;
  }>;
}

/** How this run differs from the previous one. */
export interface Comparison {
  /** How the state or the recommendation differs; null when both match. */
  divergence: string | null;
  /** A recommended step that should have moved a unit on, and has not. */
  stall: string | null;
  /** Units whose standing differs, when the hint is a whole envelope. `from` is null for a new unit. */
  moved: { unit: AssessedUnit; from: string | null }[];
}

/** The answer for a caller with a single agent, with all that the envelope and the report add to it. */
export interface Conclusion {
  next: Recommendation;
  /** That of `next`, or the one that asks again. */
  command: Command;
  alternatives: string[];
  recommendations: Overview['recommendations'];
  degradations: Degradation[];
  hint: Comparison | null;
  notes: Note[];
}
