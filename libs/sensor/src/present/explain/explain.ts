import { unitsAt, type AssessedUnit, type Assessment } from '../../model/assessment.js';
import type { Hold } from '../../model/hold.js';
import type { Reading } from '../../model/reading.js';
import { pickUnit, unitHere } from '../pick-unit.js';
import { forgeNotes, runBlockersOf } from '../run.js';
import type { ExplainedHold, Explanation } from './explanation.js';
import { runSteps, unitSteps } from './steps.js';
import { planFacts, toSource, unitFacts } from './unit-facts.js';

/** A unit and all that it waits for, each with its depth. It keeps its own stack, so a chain may have any length. */
function chainOf(start: AssessedUnit, assessment: Assessment): Map<AssessedUnit, number> {
  const depths = new Map<AssessedUnit, number>();
  const stack: [AssessedUnit, number][] = [[start, 0]];
  for (let top = stack.pop(); top; top = stack.pop()) {
    const [unit, depth] = top;
    if (depths.has(unit)) continue;
    depths.set(unit, depth);
    for (const next of unitsAt(assessment, unit.schedule.waitsOn).reverse()) stack.push([next, depth + 1]);
  }
  return depths;
}

const explainedHold = ({ code, message, source, remedy }: Hold): ExplainedHold => ({
  code,
  message,
  source: toSource(source),
  remedy,
});

function explanationOf(unit: AssessedUnit, assessment: Assessment): Explanation {
  const { id, facts, verdict } = unit;
  const places = new Map(assessment.order.map((ref, place) => [ref, place]));
  const placeOf = ({ ref }: AssessedUnit) => places.get(ref) ?? 0;
  const waveOf = ({ schedule }: AssessedUnit) => schedule.wave ?? assessment.units.length + 1;
  const depths = chainOf(unit, assessment);
  const ancestors = [...depths.keys()].slice(1).sort((a, b) => waveOf(a) - waveOf(b) || placeOf(a) - placeOf(b));
  return {
    id,
    title: facts.unit.title,
    status: facts.status,
    standing: verdict.standing,
    why: verdict.why,
    holds: verdict.holds.map(explainedHold),
    rank: unit.rank,
    chain: [...depths].map(([link, depth]) => ({
      id: link.id,
      depth,
      standing: link.verdict.standing,
      why: link.verdict.why,
      waits_for: link.schedule.waitsFor,
      root_cause: link.schedule.rootCause,
      facts: link === unit || link.schedule.rootCause ? unitFacts(link, assessment) : planFacts(link.facts),
    })),
    steps: [
      ...(facts.merged ? [] : runSteps(assessment)),
      ...[...ancestors, unit].flatMap((link) => unitSteps(link, assessment)),
    ],
    run_blockers: runBlockersOf(assessment),
    notes: [...unit.notes.map(({ text }) => text), ...forgeNotes(assessment.facts)],
  };
}

/**
 * Why a unit is where it is: the chain down to the root causes, the evidence, and what would move it on.
 * @param name A number, id, slug or branch. Without one, the unit of this checkout.
 * @throws OptionError when that names no unit, or several.
 */
export function explain({ assessment }: Pick<Reading, 'assessment'>, name?: string): Explanation {
  return explanationOf(name === undefined ? unitHere(assessment) : pickUnit(assessment, name), assessment);
}
