// Every reason why one unit may not go ahead, in order. The first that applies gives the unit its standing, and says
// what it needs of a person.
import {
  dependenciesConflict,
  followUp,
  openIssues,
  unclearRelations,
  unconfirmedIssues,
  unmetDependencies,
} from './dependency-holds.js';
import { assigned, forPeople, ownedBranch } from './owner-holds.js';
import { carried, defect, dormant, graphFaults, helpWanted, notSelected, shelved } from './plan-holds.js';
import type { HoldRule } from './rule.js';
import { noCommand, planBlocked, receiptGate, reviewKit, runBlocked, stepBlocker, stepWait } from './step-holds.js';
import {
  ambiguousBranch,
  busy,
  possibleBranch,
  pullWithoutBranch,
  strandedCommits,
  uncommittedWhileBlocked,
} from './worktree-holds.js';

export const HOLD_RULES: readonly HoldRule[] = [
  busy,
  planBlocked,
  ambiguousBranch,
  strandedCommits,
  helpWanted,
  shelved,
  dormant,
  defect,
  graphFaults,
  stepBlocker,
  carried,
  uncommittedWhileBlocked,
  unconfirmedIssues,
  unmetDependencies,
  openIssues,
  dependenciesConflict,
  unclearRelations,
  followUp,
  possibleBranch,
  pullWithoutBranch,
  assigned,
  ownedBranch,
  forPeople,
  noCommand,
  receiptGate,
  reviewKit,
  stepWait,
  notSelected,
  runBlocked,
];
