// Which units `--only` and `--skip` leave.
import { unitsMatching, type Selection } from '../../model/selection.js';
import type { UnitRef } from '../../model/unit-facts.js';
import type { DependencyGraph } from '../graph/dependencies.js';
import type { PlannedUnit } from '../subject.js';

export interface Selected {
  selected: ReadonlySet<UnitRef>;
  /** The selected units, and all that they wait for. */
  relevant: ReadonlySet<UnitRef>;
  unmatched: string[];
}

export function select(units: readonly PlannedUnit[], { only, skip }: Selection, graph: DependencyGraph): Selected {
  const matches = only.map((term) => unitsMatching(units, term));
  const skipped = new Set(skip.flatMap((term) => unitsMatching(units, term)));
  const chosen = (only.length > 0 ? matches.flat() : units).filter((unit) => !skipped.has(unit));
  const selected = new Set(chosen.map(({ ref }) => ref));
  const relevant = new Set(selected);
  const wanted = new Set(chosen.filter(({ merged, unit }) => !merged && !unit.shelved).map(({ ref }) => ref));
  for (const ref of wanted)
    for (const need of graph.dependenciesOf(ref).unmetUnits) for (const set of [wanted, relevant]) set.add(need);
  return { selected, relevant, unmatched: only.filter((_, at) => matches[at]?.length === 0) };
}
