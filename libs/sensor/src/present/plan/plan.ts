import type { Standing } from '@workflow-status/envelope-schema';
import type { Overlap } from '../../model/assessment.js';
import type { RunBlocker } from '../run.js';

export type { Overlap };

/** The order in which the unmerged units can be built. Every one is in `waves` or in `unscheduled`. */
export interface Plan {
  /** Each wave waits only for earlier ones, so its units can run side by side. Ids are in file order. */
  waves: string[][];
  /** The longest chain of dependencies, with one unit of each wave, first to last. Ties go by file order. */
  critical_path: string[];
  /** The units of `waves`, in the same order. */
  units: PlannedUnit[];
  /** What can be taken now, in file order. */
  startable: StartableUnit[];
  /** Units that no work on other units would let start, in file order. */
  unscheduled: UnscheduledUnit[];
  /** Branches in flight that change the same files. */
  overlaps: Overlap[];
  run_blockers: RunBlocker[];
  /** What could not be known. */
  notes: string[];
}

/** A unit in a wave. */
export interface PlannedUnit {
  id: string;
  /** From 1. */
  wave: number;
  standing: Standing;
  /** A clause that follows the id, such as `waits for 04-payment-links`. */
  why: string;
  /** Its next command, whether or not its turn has come. Null when no command moves it on. */
  command: string | null;
  /** The folder to run it in. Absent when only the root's plan is read. */
  cwd?: string;
  /** Whether `next` offers that command now. */
  offered: boolean;
  /** Ids of the unmerged units that it waits for. */
  waits_for: string[];
}

/** A unit that an agent can take now. */
export interface StartableUnit {
  id: string;
  command: string;
  /** The folder to run it in. Absent when only the root's plan is read. */
  cwd?: string;
  /** How many units in later waves wait for it, directly or through others. Null when there are too many to count. */
  unblocks: number | null;
  /** Those of them that wait for nothing else. */
  frees: string[];
}

/** A unit that is in no wave. */
export interface UnscheduledUnit {
  id: string;
  /** `dependency` means that it waits for another unscheduled unit. */
  reason: 'shelved' | 'roadmap-fault' | 'open-issue' | 'dependency';
  detail: string;
}
