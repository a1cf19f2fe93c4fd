import type { CrashVerdict } from '@workflow-status/envelope-schema';
import { findContradiction } from './contradictions.js';
import { citeEvidence } from './evidence.js';
import { hasDirtyWork, type BranchFacts, type LedgerFacts, type UnitFacts } from './facts.js';

export interface Classification {
  branch: string | null;
  verdict: CrashVerdict;
  /** Where a RESUMABLE branch goes on. Null when every phase is closed, and for the other verdicts. */
  phase: string | null;
  /** Why the verdict is AMBIGUOUS. */
  cause: string | null;
  evidence: string;
}

type Ruling = Pick<Classification, 'verdict' | 'phase' | 'cause'>;

const CLEAN: Ruling = { verdict: 'CLEAN', phase: null, cause: null };
const ambiguous = (cause: string): Ruling => ({ verdict: 'AMBIGUOUS', phase: null, cause });

function isAtRest({ dirty, unpushed, hasRemote, unit }: BranchFacts): boolean {
  return dirty.length === 0 && (unpushed === 0 || unit?.merged === true || (unit?.status === 'done' && !hasRemote));
}

function isBetweenPhases({ dirty, pushedBefore }: BranchFacts, { status }: UnitFacts, ledger: LedgerFacts): boolean {
  const begun = status === 'in-progress' || status === 'done' || ledger.phases.some(({ ticked }) => ticked > 0);
  return dirty.length === 0 && ledger.codeCommits === 0 && (pushedBefore || !begun);
}

/** Why executing a phase is not the way to go on, or null when it is. */
function whyNotResumable(facts: BranchFacts, unit: UnitFacts, ledger: LedgerFacts): string | null {
  if (unit.status === 'done')
    return 'interrupted after the unit was marked done, as while folding findings or before a push';
  if (unit.status === 'idea' || unit.status === 'defined') return 'interrupted while designing or planning';
  if (unit.status === 'planned') {
    if (ledger.codeCommits === 0 && !hasDirtyWork(facts)) return 'interrupted while planning';
    if (unit.gated) return 'work began before the plan passed its review';
  }
  if (ledger.phases.length === 0) return 'the ledger has no phase to resume at';
  return unit.held === null ? null : `interrupted, but ${unit.held}`;
}

function ruleOnUnit(facts: BranchFacts, unit: UnitFacts): Ruling {
  const { ledger } = unit;
  if (ledger === null) return ambiguous('its phase ledger could not be read');
  const contradiction = findContradiction(ledger, hasDirtyWork(facts));
  if (contradiction !== null) return ambiguous(contradiction);
  if (isBetweenPhases(facts, unit, ledger)) return CLEAN;
  const obstacle = whyNotResumable(facts, unit, ledger);
  if (obstacle !== null) return ambiguous(obstacle);
  return { verdict: 'RESUMABLE', phase: ledger.phases.find(({ closed }) => !closed)?.id ?? null, cause: null };
}

function gitTrouble({ operation, unmerged = [] }: BranchFacts): Ruling | null {
  if (operation !== null) return ambiguous(`a ${operation} is under way`);
  return unmerged.length > 0 ? ambiguous(`${unmerged[0]} has an unresolved conflict`) : null;
}

function rule(facts: BranchFacts): Ruling {
  const { branch, dirty, unit } = facts;
  if (isAtRest(facts)) return CLEAN;
  if (branch === null) return ambiguous('work sits on a detached HEAD');
  if (unit === null) return dirty.length === 0 ? CLEAN : ambiguous('uncommitted changes on a branch of no unit');
  if (unit.merged) return ambiguous('uncommitted changes on the branch of a merged unit');
  return ruleOnUnit(facts, unit);
}

function classified(facts: BranchFacts, ruling: Ruling): Classification {
  return { branch: facts.branch, ...ruling, evidence: citeEvidence(facts, ruling.cause) };
}

/** Whether a turn was interrupted on one branch, and at which phase it can go on. */
export const classifyBranch = (facts: BranchFacts): Classification =>
  classified(facts, gitTrouble(facts) ?? rule(facts));

/**
 * The same where tasks may be done in any order, on any branch, and ticked before they are committed. Uncommitted work
 * on a unit is then always resumable, and only git itself can be in a state that needs a person.
 */
export function classifyUnphased(facts: BranchFacts): Classification {
  const { dirty, unit } = facts;
  const resumable = dirty.length > 0 && unit !== null && !unit.merged && unit.held === null;
  return classified(facts, gitTrouble(facts) ?? (resumable ? { ...CLEAN, verdict: 'RESUMABLE' } : CLEAN));
}
