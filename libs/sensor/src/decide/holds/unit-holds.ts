// Every reason why one unit may not go ahead, in order. The first that applies gives the unit its standing, and says
// what it needs of a person.
import { openIssues, unmetDependencies } from './dependency-holds.js';
import { carried, defect, dormant, graphFaults, shelved } from './plan-holds.js';
import type { HoldRule } from './rule.js';
import { noCommand, receiptGate, reviewKit, runBlocked, stepBlocker, stepWait } from './step-holds.js';
import { ambiguousBranch, busy, strandedCommits, uncommittedWhileBlocked } from './worktree-holds.js';

export const HOLD_RULES: readonly HoldRule[] = [
  busy,
  ambiguousBranch,
  strandedCommits,
  shelved,
  defect,
  graphFaults,
  dormant,
  stepBlocker,
  carried,
  uncommittedWhileBlocked,
  unmetDependencies,
  openIssues,
  noCommand,
  receiptGate,
  reviewKit,
  stepWait,
  runBlocked,
];
