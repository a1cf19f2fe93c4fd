// Some things have room for one unit at a time. The unit that ranks first gets them, and the others are held.
import { branchLabel, type BranchFacts } from '../../model/branch.js';
import type { UnitRef } from '../../model/unit-facts.js';
import { present } from '../../util/collections.js';
import type { Reason } from '../holds/rule.js';
import type { DecidedUnit, Subject } from '../subject.js';
import { verdictOf } from '../unit/verdict.js';
import { rank, type RankContext, type Ranked } from './rank.js';
import { spreadOut } from './shared-files.js';

interface Exclusive {
  /** What a unit keeps to itself although it is not offered. */
  keeps?(unit: DecidedUnit): readonly string[];
  /** What an offered unit would take. */
  claims(unit: DecidedUnit): readonly string[];
  /** Why a unit must wait for the one that has taken something. */
  reason(claim: string, holder: DecidedUnit, unit: DecidedUnit): Reason;
}

/** The branch that a unit's turn runs on, if it exists yet. */
export const branchOfTurn = ({ crash, branch }: Subject): BranchFacts | null => crash?.on ?? branch;

const oneAgentOnABranch: Exclusive = {
  claims: (unit) => [unit.unit.sharesBranch ? unit.newBranch : branchOfTurn(unit)?.id].filter(present),
  reason(_, holder, unit) {
    const name = branchOfTurn(unit)?.name ?? unit.newBranch;
    return {
      code: 'shared-branch',
      message: `waits for the turn of ${holder.id} on ${branchLabel(name)}`,
      source: { branch: name },
    };
  },
};

/** Of two changes to one requirement, the one that is archived later would undo the other. */
const oneChangeToARequirement: Exclusive = {
  keeps: ({ unit, merged, busy, status, branch, schedule }) =>
    !merged && !unit.shelved && schedule.waitsFor.length === 0 && (busy || (status === 'done' && branch))
      ? (unit.exclusive ?? [])
      : [],
  claims: ({ unit, status }) => (status === 'planned' || status === 'in-progress' ? (unit.exclusive ?? []) : []),
  reason: (claim, holder) => ({
    code: 'same-requirement',
    message: `waits for ${holder.id}, which also changes ${claim}`,
  }),
};

const EXCLUSIVES = [oneAgentOnABranch, oneChangeToARequirement];

/** All units with their final verdicts, and the offered ones, best first. */
export function rankAndSeparate(
  units: readonly DecidedUnit[],
  context: RankContext,
): { units: DecidedUnit[]; ranked: Ranked[] } {
  const rules = EXCLUSIVES.map(({ keeps, ...rule }) => ({
    ...rule,
    holders: new Map(keeps && units.flatMap((unit) => keeps(unit).map((claim) => [claim, unit] as const))),
  }));
  const held = new Map<UnitRef, DecidedUnit>();
  const ranked: Ranked[] = [];
  for (const item of rank(units, context)) {
    const { unit } = item;
    const reasons = rules.flatMap(({ claims, reason, holders }) =>
      claims(unit)
        .flatMap((claim) => {
          const holder = holders.get(claim);
          return holder ? reason(claim, holder, unit) : [];
        })
        .slice(0, 1),
    );
    if (reasons.length > 0) {
      held.set(unit.ref, { ...unit, verdict: verdictOf(unit, context.run, reasons) });
      continue;
    }
    for (const { claims, holders } of rules) for (const claim of claims(unit)) holders.set(claim, unit);
    ranked.push(item);
  }
  return { units: units.map((unit) => held.get(unit.ref) ?? unit), ranked: spreadOut(ranked, units) };
}
