import { groupBy } from '../collections.js';
import { cite } from '../decide/blocker.js';
import type { Reading } from '../sense.js';
import { boardOf, holdOf, idsOf, runBlockersOf, type Board, type Card } from '../views/board.js';
import { forgeNotes } from '../views/forge-note.js';
import { roadmapFaults } from '../views/position.js';
import { some } from '../words.js';
import { findOverlaps, overlapNotes } from './overlaps.js';
import type { Plan, PlannedUnit, StartableUnit, UnscheduledUnit } from './plan.js';

// Counting what lies behind each of many units is quadratic at worst, so all the counts share this many steps.
const COUNTING_BUDGET = 2_000_000;

function createCounter(): (start: Card) => number | null {
  let budget = COUNTING_BUDGET;
  return (start) => {
    const reached = new Set([start]);
    for (const { awaitedBy } of reached) {
      for (const dependent of awaitedBy) {
        if (--budget < 0) return null;
        if (dependent.wave !== null) reached.add(dependent);
      }
    }
    return reached.size - 1;
  };
}

function startableUnits(cards: readonly Card[]): StartableUnit[] {
  const countBehind = createCounter();
  return cards.flatMap((card) => {
    const { unit, command, awaitedBy } = card;
    if (!unit.startable || command === null) return [];
    const frees = idsOf(awaitedBy.filter(({ wave, waitsOn }) => wave !== null && waitsOn.length === 1));
    return { id: unit.id, command, unblocks: countBehind(card), frees };
  });
}

function unscheduledUnit(card: Card): UnscheduledUnit {
  const { unit, waitsOn, issues } = card;
  const { id, step, facts } = unit;
  const reason = holdOf(card) ?? 'dependency';
  if (reason === 'dependency' || reason === 'open-issue') {
    const awaited = reason === 'dependency' ? idsOf(waitsOn.filter(({ wave }) => wave === null)) : issues;
    return { id, reason, detail: `waits for ${reason === 'open-issue' ? 'open issue ' : ''}${some(awaited)}` };
  }
  const faults = reason === 'roadmap-fault' ? roadmapFaults(unit).map(({ detail }) => detail) : [];
  return { id, reason, detail: faults.join('; ') || `${cite(facts.source)}: ${step.why}` };
}

const plannedUnit = ({ unit, wave, standing, why, command, waitsFor }: Card): PlannedUnit[] =>
  wave === null ? [] : [{ id: unit.id, wave, standing, why, command, waits_for: waitsFor }];

export function planOf({ assessment, cards, criticalPath }: Board): Plan {
  const units = cards.flatMap(plannedUnit).sort((a, b) => a.wave - b.wave);
  const startable = startableUnits(cards);
  const uncounted = startable.filter(({ unblocks }) => unblocks === null).map(({ id }) => id);
  return {
    waves: [...groupBy(units, ({ wave }) => wave).values()].map((wave) => wave.map(({ id }) => id)),
    critical_path: idsOf(criticalPath),
    units,
    startable,
    unscheduled: cards.filter(({ unit, wave }) => !unit.merged && wave === null).map(unscheduledUnit),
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
export const plan = ({ assessment }: Reading): Plan => planOf(boardOf(assessment));
