// What the rules see of a unit. Each step of `assess` adds to it.
import type { Action, Command, Step } from '../model/action.js';
import type { CrashRow, Dependencies, Schedule, Verdict } from '../model/assessment.js';
import type { PlanFacts } from '../model/facts.js';
import type { UnitHoldCode } from '../model/hold.js';
import type { BusyEntry } from '../model/queue.js';
import type { UnitFacts } from '../model/unit-facts.js';

/** A unit, with the plan that it is in. */
export interface PlannedUnit extends UnitFacts {
  plan: PlanFacts;
}

/** Something wrong with the dependency graph at one unit. */
export interface Fault {
  code: UnitHoldCode;
  /** Where it is, what it is, and the remedy. */
  detail: string;
}

/** A unit before the state of the worktrees is taken into account. */
export interface JudgedUnit extends PlannedUnit {
  dependencies: Dependencies;
  faults: Fault[];
  /** Its description must be repaired before work on it starts or goes on. */
  faulty: boolean;
  dormant: boolean;
  step: Step;
  /** What `step` asks for. A faulty unit has none, unless it is in flight. */
  stepAction: Action | null;
  stepCommand: Command | null;
}

/** All that a hold rule may look at. */
export interface Subject extends JudgedUnit {
  schedule: Omit<Schedule, 'rootCause' | 'unblocks'>;
  crash: CrashRow | null;
  busy: BusyEntry | null;
  /** The caller's checkout is on its branch. */
  checkedOut: boolean;
  /** A unit that is not set aside waits for it. */
  awaited: boolean;
  /** That of an interrupted turn, else that of its step. */
  action: Action | null;
  command: Command | null;
}

export interface DecidedUnit extends Subject {
  verdict: Verdict;
}

export const isGated = ({ reviews }: UnitFacts): boolean => (reviews?.gate ?? null) !== null;

export const isSetAside = ({ verdict: { standing } }: DecidedUnit): boolean =>
  standing === 'shelved' || standing === 'dormant';
