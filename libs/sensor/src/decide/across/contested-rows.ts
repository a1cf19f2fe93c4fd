// Git sees edits of neighbouring lines as a conflict. A unit whose row has such a neighbour records its status in a file.
import { position } from '../../model/diagnostics.js';
import type { Facts } from '../../model/facts.js';
import { once } from '../../util/collections.js';
import type { DependencyGraph } from '../graph/dependencies.js';
import type { PlannedUnit } from '../subject.js';

/** How many units are searched for a dependency between two neighbours. Past that, a status file is the safe choice. */
const MAX_SEARCHED = 50;

export function contestedRows(
  units: readonly PlannedUnit[],
  graph: DependencyGraph,
  { stack }: Facts,
): (unit: PlannedUnit) => boolean {
  const byPosition = once(
    () => new Map(units.map((unit) => [`${unit.plan.folder} ${position(unit.unit.source)}`, unit])),
  );

  function waitsFor(start: PlannedUnit, other: PlannedUnit): boolean {
    const reached = new Set([start.ref]);
    for (const ref of reached) {
      if (reached.size > MAX_SEARCHED) break;
      for (const need of graph.dependenciesOf(ref).unmetUnits) reached.add(need);
    }
    return reached.has(other.ref);
  }

  return (unit) => {
    const { source, statusFile } = unit.unit;
    const { file, line } = source;
    if (statusFile !== undefined) return true;
    const { indexFiles, ignoresStatusFiles } = unit.plan;
    if (line === null || unit.merged || !indexFiles.includes(file) || ignoresStatusFiles) return false;
    // The command of a unit that still waits is not run, so the search is spared.
    if (!stack && graph.dependenciesOf(unit.ref).unmet.length > 0) return false;
    const neighbours = [line - 1, line + 1].flatMap(
      (at) => byPosition().get(`${unit.plan.folder} ${position({ file, line: at })}`) ?? [],
    );
    // A stacked unit is built while its dependency is still to be merged, so their rows clash too.
    const mayBeEdited = (other: PlannedUnit) =>
      !other.merged && !other.unit.shelved && (stack || !waitsFor(other, unit));
    return neighbours.some((other) => other.unit.statusFile !== undefined || mayBeEdited(other));
  };
}
