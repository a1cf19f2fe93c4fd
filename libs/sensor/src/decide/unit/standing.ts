// Where a unit stands, what moves it on, and whether that may run now. Every view shows these.
import type { Standing } from '@workflow-status/envelope-schema';
import type { AssessedUnit, BusyEntry, CrashRow, JudgedUnit, Turn } from '../../model/assessment.js';
import type { Facts } from '../../model/facts.js';
import { some } from '../../util/words.js';

export interface Situation {
  crash: CrashRow | null;
  busy: BusyEntry | null;
  /** All that it waits for, by name. */
  waitsFor: readonly string[];
}

function turnOf(unit: JudgedUnit, { crash, busy }: Situation, { setup, dialect }: Facts): Turn | null {
  const { stepCommand, faulty, dormant, inFlight, status, gated, blockers, edges } = unit;
  if (busy) return null;
  if (crash) return crash.resume ? 'resume' : null;
  if (!stepCommand || faulty || dormant) return null;
  const unblocked = edges.unmet.length === 0;
  if (inFlight && unblocked) return 'in-flight';
  // A review or a design need not wait for a dependency's merge.
  if (gated) return blockers.every(({ kind }) => kind === 'gate') ? 'gated' : null;
  if (inFlight) return null;
  if (status === 'idea') return unblocked || !dialect.designWaits ? 'idea' : null;
  // A unit in flight is never startable, so that two agents don't take the same one.
  return unblocked && blockers.length === 0 && !setup?.obstacle ? 'startable' : null;
}

function place(unit: JudgedUnit, situation: Situation, turn: Turn | null, { dialect }: Facts): [Standing, string] {
  const { crash, busy, waitsFor } = situation;
  const { step, stepCommand } = unit;
  const waits = () => `waits for ${some(waitsFor)}`;
  const where = crash?.branch ?? 'a detached HEAD';
  if (unit.merged) return ['merged', step.why];
  if (busy) return ['working', `has an agent at work${busy.branch === null ? '' : ` on ${busy.branch}`} (${busy.why})`];
  if (crash?.resume) return ['interrupted', `was interrupted on ${where}`];
  if (crash) return ['needs-input', `needs a person to look at ${where}`];
  if (unit.unit.shelved) return ['shelved', step.why];
  if (unit.faulty)
    return ['faulty', unit.unit.defect?.why ?? `needs its ${dialect.process ? 'roadmap row' : 'description'} repaired`];
  if (unit.dormant) return ['dormant', `${step.why}, and has long been untouched`];
  if (step.verb === undefined ? step.blocker : !stepCommand && waitsFor.length === 0) return ['needs-input', step.why];
  if (turn === 'idea') return ['needs-design', waitsFor.length > 0 ? `${step.why}, and ${waits()}` : step.why];
  if (unit.carrier !== null) return ['blocked', step.why];
  if (waitsFor.length > 0) return ['blocked', waits()];
  if (unit.inFlight) return [stepCommand ? 'in-flight' : 'awaiting-merge', step.why];
  if (turn === 'startable') return ['startable', step.why];
  if (unit.gated) return ['gated', step.why];
  if (step.verb === undefined) return ['needs-input', step.why];
  return unit.blockers.length > 0 ? ['gated', 'has a gate to pass'] : ['blocked', 'waits for the run to be unblocked'];
}

/** Nothing is left to run or decide, and the forge holds nothing against the pull request. */
function isMergeReady(unit: JudgedUnit, { crash, busy, waitsFor }: Situation, { dialect }: Facts): boolean | null {
  const { pr, step, blockers } = unit;
  if (pr?.pull?.state !== 'open' || unit.merged) return null;
  const audited = dialect.process ? dialect.process.auditPassed(pr.pull) : true;
  const clear = step.verb === undefined && step.clear === true;
  return audited && clear && !crash && !busy && waitsFor.length === 0 && blockers.length === 0;
}

/** Past design, and with a dependency that is not met. */
export const isBlocked = ({ merged, status, edges }: JudgedUnit): boolean =>
  !merged && status !== 'idea' && edges.unmet.length > 0;

export function standingOf(
  unit: JudgedUnit,
  situation: Situation,
  facts: Facts,
): Pick<AssessedUnit, 'standing' | 'why' | 'action' | 'command' | 'turn' | 'mergeReady'> {
  const { crash } = situation;
  const turn = turnOf(unit, situation, facts);
  const [standing, why] = place(unit, situation, turn, facts);
  return {
    standing,
    why,
    action: crash ? (crash.resume?.action ?? null) : unit.stepAction,
    command: crash ? (crash.resume?.command ?? null) : unit.stepCommand,
    turn,
    mergeReady: isMergeReady(unit, situation, facts),
  };
}
