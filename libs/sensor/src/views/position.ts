// What the assessment says of one unit, in the words that every view uses.
import type { Blocker } from '@workflow-status/envelope-schema';
import type { CrashSite, Unit } from '../assessment.js';
import { some } from '../words.js';
import type { Standing } from './standing.js';

export interface Position {
  standing: Standing;
  /** A clause that follows the unit's id. */
  why: string;
}

/** Cycles, shared numbers and dependencies that lead nowhere. */
export const roadmapFaults = ({ blockers, step }: Unit): Blocker[] =>
  blockers.filter((blocker) => blocker.kind === 'substrate' && blocker !== step.blocker);

/** What it waits for that is no unit: open issues, and dependencies that lead nowhere. */
export const unmetOutside = ({ edges }: Unit): string[] => edges.unmet.slice(edges.unmetUnits.length);

/** Work that has begun may go on under a shared number. */
export function isFaulty(unit: Unit): boolean {
  const goesOn = unit.inFlight && unit.edges.unmet.length === 0;
  return !unit.facts.source.row.safe || (roadmapFaults(unit).length > 0 && !goesOn);
}

/**
 * @param crash The worst of its branches that are not clean.
 * @param waitsFor All that it waits for, by name.
 */
export function positionOf(unit: Unit, crash: CrashSite | null, waitsFor: readonly string[]): Position {
  const { step, facts } = unit;
  const at = (standing: Standing, why = step.why): Position => ({ standing, why });
  const waits = `waits for ${some(waitsFor)}`;
  if (unit.merged) return at('merged');
  if (crash?.verdict === 'AMBIGUOUS') return at('needs-input', `needs a person to look at ${crash.branch}`);
  if (crash) return at('interrupted', `was interrupted on ${crash.branch}`);
  if (facts.shelved) return at('shelved');
  if (isFaulty(unit)) return at('faulty', facts.source.row.safe ? 'needs its roadmap row repaired' : step.why);
  if (step.blocker) return at('needs-input');
  if (unit.needsDesign) return at('needs-design', waitsFor.length > 0 ? `${step.why}, and ${waits}` : step.why);
  if (facts.carrier !== null) return at('blocked');
  if (waitsFor.length > 0) return at('blocked', waits);
  if (unit.inFlight) return at(step.command === null ? 'awaiting-merge' : 'in-flight');
  if (unit.startable) return at('startable');
  if (unit.gated) return at('gated');
  return unit.blockers.length > 0
    ? at('gated', 'has a gate to pass')
    : at('blocked', 'waits for the repository-state ledger');
}
