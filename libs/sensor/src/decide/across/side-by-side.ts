// Some things have room for one unit at a time. The unit that ranks first gets them, and the others are held.
import { branchLabel, type BranchFacts } from '../../model/branch.js';
import type { UnitRef } from '../../model/unit-facts.js';
import { present } from '../../util/collections.js';
import type { Reason } from '../holds/rule.js';
import type { DecidedUnit, Subject } from '../subject.js';
import { decide } from '../unit/verdict.js';
import { rank, type RankContext } from './rank.js';

interface Exclusive {
  /** What the unit would take. */
  claims(unit: DecidedUnit): readonly string[];
  /** Why a unit must wait for the one that took it. */
  reason(holder: DecidedUnit, unit: DecidedUnit): Reason;
}

/** The branch that a unit's turn runs on, if it exists yet. */
export const branchOfTurn = ({ crash, branch }: Subject): BranchFacts | null => crash?.on ?? branch;

const oneAgentOnABranch: Exclusive = {
  claims: (unit) => [branchOfTurn(unit)?.id].filter(present),
  reason(holder, unit) {
    const name = branchOfTurn(unit)?.name;
    return {
      code: 'shared-branch',
      message: `waits for the turn of ${holder.id} on ${branchLabel(name)}`,
      source: { branch: name },
    };
  },
};

const EXCLUSIVES = [oneAgentOnABranch];

/** All units with their final verdicts, and the offered ones, best first. */
export function rankAndSeparate(
  units: readonly DecidedUnit[],
  context: RankContext,
): { units: DecidedUnit[]; ranked: DecidedUnit[] } {
  const rules = EXCLUSIVES.map((rule) => ({ ...rule, holders: new Map<string, DecidedUnit>() }));
  const held = new Map<UnitRef, DecidedUnit>();
  const ranked: DecidedUnit[] = [];
  for (const unit of rank(units, context)) {
    const reasons = rules.flatMap(({ claims, reason, holders }) => {
      const holder = claims(unit)
        .map((claim) => holders.get(claim))
        .find(present);
      return holder ? reason(holder, unit) : [];
    });
    if (reasons.length > 0) {
      held.set(unit.ref, decide(unit, context.run, reasons));
      continue;
    }
    for (const { claims, holders } of rules) for (const claim of claims(unit)) holders.set(claim, unit);
    ranked.push(unit);
  }
  return { units: units.map((unit) => held.get(unit.ref) ?? unit), ranked };
}
