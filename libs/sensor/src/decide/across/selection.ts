// Which units `--only` and `--skip` leave.
import type { Facts, PlanFacts } from '../../model/facts.js';
import { unitsMatching } from '../../model/selection.js';
import type { UnitFacts, UnitRef } from '../../model/unit-facts.js';
import type { DependencyGraph } from '../graph/dependencies.js';
import type { PlannedUnit } from '../subject.js';

export interface Selected {
  selected: ReadonlySet<UnitRef>;
  /** The selected units, and all that they wait for. */
  relevant: ReadonlySet<UnitRef>;
  unmatched: string[];
}

/** The units that the config in their plan's own folder leaves out. */
function leftOutBy({ selection, units }: PlanFacts): UnitFacts[] {
  const { only = [], skip = [] } = selection ?? {};
  const matching = (terms: readonly string[]) => terms.flatMap((term) => unitsMatching(units, term));
  const kept = new Set(matching(only));
  return [...(only.length > 0 ? units.filter((unit) => !kept.has(unit)) : []), ...matching(skip)];
}

export function select(
  units: readonly PlannedUnit[],
  { selection: { only, skip }, plans }: Facts,
  graph: DependencyGraph,
): Selected {
  const matches = only.map((term) => unitsMatching(units, term));
  const skipped = new Set(
    [...skip.flatMap((term) => unitsMatching(units, term)), ...plans.flatMap(leftOutBy)].map(({ ref }) => ref),
  );
  const chosen = (only.length > 0 ? matches.flat() : units).filter((unit) => !skipped.has(unit.ref));
  const selected = new Set(chosen.map(({ ref }) => ref));
  const relevant = new Set(selected);
  const wanted = new Set(chosen.filter(({ merged, unit }) => !merged && !unit.shelved).map(({ ref }) => ref));
  for (const ref of wanted)
    for (const need of graph.dependenciesOf(ref).unmetUnits) for (const set of [wanted, relevant]) set.add(need);
  return { selected, relevant, unmatched: only.filter((_, at) => matches[at]?.length === 0) };
}
