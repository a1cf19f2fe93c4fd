import { chainOf, isRootCause } from '../../decide/graph/waves.js';
import { unitNotes } from '../../decide/unit/notes.js';
import type { AssessedUnit, Assessment } from '../../model/assessment.js';
import type { Reading } from '../../model/reading.js';
import { memoise } from '../../util/collections.js';
import { pickUnit, unitHere } from '../pick-unit.js';
import { forgeNotes, runBlockersOf } from '../run.js';
import type { Explanation } from './explanation.js';
import { runSteps, unitSteps } from './steps.js';
import { planFacts, unitFacts } from './unit-facts.js';

/** A function that explains any unit. What several explanations share is worked out once. */
export function createExplainer(assessment: Assessment): (unit: AssessedUnit) => Explanation {
  const { facts, recovery, order, units } = assessment;
  const places = new Map(order.map((unit, place) => [unit, place]));
  const placeOf = (unit: AssessedUnit) => places.get(unit) ?? 0;
  const waveOf = ({ wave }: AssessedUnit) => wave ?? units.length + 1;
  const factsOf = memoise((unit: AssessedUnit) => unitFacts(unit, facts));
  const briefFactsOf = memoise(planFacts);
  const stepsOf = memoise((unit: AssessedUnit) => unitSteps(unit, facts));
  const ofRun = { blockers: runBlockersOf(assessment), steps: runSteps(assessment) };
  const ambiguous = recovery.rows.find(({ verdict }) => verdict === 'AMBIGUOUS');

  return (unit) => {
    const { id, status, standing, why } = unit;
    const depths = chainOf(unit, units);
    const ancestors = [...depths.keys()].slice(1).sort((a, b) => waveOf(a) - waveOf(b) || placeOf(a) - placeOf(b));
    const involved = [...ancestors, unit];
    const elsewhere =
      ambiguous && !involved.some(({ crash }) => crash === ambiguous)
        ? [`no command is recommended until a person has looked at ${ambiguous.branch ?? 'the detached HEAD'}`]
        : [];
    return {
      id,
      title: unit.unit.title,
      status,
      standing,
      why,
      chain: [...depths].map(([link, depth]) => ({
        id: link.id,
        depth,
        standing: link.standing,
        why: link.why,
        waits_for: link.waitsFor,
        root_cause: isRootCause(link),
        facts: link === unit || isRootCause(link) ? factsOf(link) : briefFactsOf(link),
      })),
      steps: [...(unit.merged ? [] : ofRun.steps), ...involved.flatMap(stepsOf)],
      run_blockers: ofRun.blockers,
      notes: [...unitNotes(unit, facts).map(({ text }) => text), ...elsewhere, ...forgeNotes(facts)],
    };
  };
}

/**
 * Why a unit is where it is: the chain down to the root causes, the evidence, and what would move it on.
 * @param name A number, id, slug or branch. Without one, the unit of this checkout.
 * @throws OptionError when that names no unit, or several.
 */
export function explain({ assessment }: Pick<Reading, 'assessment'>, name?: string): Explanation {
  return createExplainer(assessment)(name === undefined ? unitHere(assessment) : pickUnit(assessment, name));
}
