import type { Standing, UnitStatus } from '@workflow-status/envelope-schema';
import type { FactSource } from '../../model/hold.js';
import type { RunBlocker } from '../run.js';

/** Why a unit is where it is, and what would move it on. */
export interface Explanation {
  id: string;
  title: string;
  status: UnitStatus;
  standing: Standing;
  /** A clause that follows the id, such as `waits for 04-payment-links`. */
  why: string;
  /** What keeps it from being offered, most important first. */
  holds: ExplainedHold[];
  /** Its place among the units that are offered, from 1, and why. Null when it is not offered. */
  rank: { position: number; reasons: string[] } | null;
  /** The unit, then every unmerged unit that it waits for: depth first, each once. */
  chain: ChainLink[];
  /** What to do, dependencies first and the unit itself last. A unit has only its next command here, not all to come. */
  steps: ExplanationStep[];
  run_blockers: RunBlocker[];
  /** What was assumed, or could not be known. */
  notes: string[];
}

/** One reason why a unit may not go ahead. */
export interface ExplainedHold {
  /** A stable name for the kind of reason, such as `dependency`. */
  code: string;
  /** A clause that follows the id. */
  message: string;
  source: FactSource;
  /** How to lift the hold. Null when the message says it all. */
  remedy: string | null;
}

/** One unit on the way to a root cause. */
export interface ChainLink {
  id: string;
  /** 0 for the unit that is explained. A link is awaited by the nearest one before it that is less deep. */
  depth: number;
  standing: Standing;
  why: string;
  /** Ids of units, then open issues (`#n`) and dependencies that lead nowhere. */
  waits_for: string[];
  /** It waits for no other unit, or something besides other units holds it. */
  root_cause: boolean;
  /** All that is known of the first link and of a root cause. For a link between them, only its row. */
  facts: Fact[];
}

/** Something that was read, and where. */
export interface Fact {
  text: string;
  source: FactSource;
}

export type { FactSource };

/** A command to run, or something that a person has to do. */
export interface ExplanationStep {
  /** Null when it is about the whole run. */
  unit: string | null;
  /** Null when no command does it. */
  command: string | null;
  /** Where to run the command, once the unit has a branch. */
  branch: string | null;
  /** The folder to run it in, from the top of the repository. Only where the run reads plans below its root. */
  cwd?: string;
  /** The reason for the command, or what to do. */
  detail: string;
  /** It need not wait for an earlier step. */
  ready: boolean;
}
