// What can run now and side by side, what waits for a person, and who is working.
import type { Busy, Continuation, ContinuationRefusal, NextReason } from '@workflow-status/envelope-schema';
import type { Action, Command, Need } from './action.js';
import type { BranchFacts } from './branch.js';
import type { UnitRef } from './unit-facts.js';

export const OUTLOOKS = ['blocked', 'work', 'wait', 'person', 'done'] as const;

export type Outlook = (typeof OUTLOOKS)[number];

export interface Queue {
  outlook: Outlook;
  /** Best first. */
  work: Assignment[];
  waiting: Errand[];
  busy: BusyEntry[];
  checking: Checking[];
  /** Units that wait for other units. */
  blocked: UnitRef[];
}

/** What an item of a queue is about. */
export interface About {
  /** A unit's id, an issue as `#51`, or null for neither. */
  unit: string | null;
  /** Set when it is a unit. */
  ref: UnitRef | null;
}

/** One turn for one agent. */
export interface Assignment extends About {
  action: Action;
  command: Command;
  /** A sentence without its full stop. */
  why: string;
  resume: boolean;
  /** It deals with an issue that is labelled urgent or fix-next. */
  urgent: boolean;
  /** The existing branch to run it on. */
  on: BranchFacts | null;
  place: Workplace;
}

/** Where a turn is run. */
export interface Workplace {
  /** The plan's folder, from the top of the repository. */
  cwd: string;
  branch: string | null;
  worktree: string | null;
  createFrom: string | null;
  updateFrom: string | null;
}

/** A job for a person. */
export interface Errand extends About {
  need: Need;
  /** A sentence without its full stop. */
  why: string;
  /** The date of the last commit on its branch. */
  since: string | null;
}

/** A unit that waits for something that will end by itself. */
export interface Checking {
  unit: string;
  why: string;
  /** The date of the last commit on its branch, in UTC. */
  since: string | null;
}

export interface BusyEntry extends Busy {
  ref: UnitRef | null;
}

/** The one next command, for a caller with a single agent. */
export interface Recommendation {
  reason: NextReason;
  /** Null when there is nothing to run. */
  work: Assignment | null;
  /** That of `work`, or the command that asks again. */
  command: Command;
  /** A sentence without its full stop. */
  why: string;
  /** How many candidates had the same rank. */
  candidateCount: number;
  alternatives: string[];
  /** The command in a form that a driver can check, or why there is none. */
  continuation: Continuation | ContinuationRefusal;
}
