import { findOverlaps, overlapNotes } from '../../decide/graph/overlaps.js';
import { dependantCounter } from '../../decide/graph/waves.js';
import type { AssessedUnit, Assessment } from '../../model/assessment.js';
import { cite } from '../../model/diagnostics.js';
import type { Reading } from '../../model/reading.js';
import { groupBy, pick } from '../../util/collections.js';
import { some } from '../../util/words.js';
import { forgeNotes, runBlockersOf } from '../run.js';
import type { Plan, PlannedUnit, StartableUnit, UnscheduledUnit } from './plan.js';

const idsOf = (units: readonly AssessedUnit[]) => units.map(({ id }) => id);

function startableUnits(units: readonly AssessedUnit[]): StartableUnit[] {
  const countBehind = dependantCounter(units);
  return units.flatMap((unit) => {
    const { id, turn, command, awaitedBy } = unit;
    if (turn !== 'startable' || !command) return [];
    const frees = idsOf(pick(units, awaitedBy).filter(({ wave, waitsOn }) => wave !== null && waitsOn.length === 1));
    return { id, command: command.text, unblocks: countBehind(unit), frees };
  });
}

function unscheduledUnit(unit: AssessedUnit, units: readonly AssessedUnit[]): UnscheduledUnit {
  const { id, step, facts, edges, faults } = unit;
  const reason = unit.hold ?? 'dependency';
  if (reason === 'open-issue') return { id, reason, detail: `waits for open issue ${some(edges.openIssues)}` };
  if (reason === 'dependency') {
    const awaited = pick(units, unit.waitsOn).filter(({ wave }) => wave === null);
    return { id, reason, detail: `waits for ${some(idsOf(awaited))}` };
  }
  const details = reason === 'roadmap-fault' ? faults.map(({ detail }) => detail) : [];
  return { id, reason, detail: details.join('; ') || `${cite(facts.origins.status)}: ${step.why}` };
}

const plannedUnit = ({ id, wave, standing, why, command, waitsFor }: AssessedUnit): PlannedUnit[] =>
  wave === null ? [] : [{ id, wave, standing, why, command: command?.text ?? null, waits_for: waitsFor }];

export function planOf(assessment: Assessment): Plan {
  const all = assessment.units;
  const units = all.flatMap(plannedUnit).sort((a, b) => a.wave - b.wave);
  const startable = startableUnits(all);
  const uncounted = startable.filter(({ unblocks }) => unblocks === null).map(({ id }) => id);
  return {
    waves: [...groupBy(units, ({ wave }) => wave).values()].map((wave) => wave.map(({ id }) => id)),
    critical_path: idsOf(assessment.criticalPath),
    units,
    startable,
    unscheduled: all.filter(({ merged, wave }) => !merged && wave === null).map((unit) => unscheduledUnit(unit, all)),
    overlaps: findOverlaps(assessment),
    run_blockers: runBlockersOf(assessment),
    notes: [
      ...(uncounted.length > 0 ? [`the graph is too large to count what ${some(uncounted)} would unblock`] : []),
      ...overlapNotes(assessment),
      ...forgeNotes(assessment.facts),
    ],
  };
}

/** The unmerged units in waves that can run side by side, with the critical path and the branches that overlap. */
export const plan = ({ assessment }: Pick<Reading, 'assessment'>): Plan => planOf(assessment);
