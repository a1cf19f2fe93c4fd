import type { Unit } from '../../model/unit.js';
import { groupBy } from '../../util/collections.js';

/** What two copies of one unit have in common, surest first: a renumbered unit keeps its slug, a renamed one its key. */
const LIKENESSES: ((unit: Unit) => string | null)[] = [
  ({ identity }) => identity,
  ({ kind, slug }) => (slug === '' ? null : `${kind} ${slug}`),
  ({ kind, key }) => key && `${kind} ${key.replace(/^0+(?=\d)/, '')}`,
  // A line of a checklist has no key, and its slug changes with its title.
  ({ key, source }) => (key === null && source.line !== null ? `${source.file}:${source.line}` : null),
];

/** For each of `ours`, the one of `theirs` that is the same unit in another copy of the plan. */
export function pairUnits(ours: readonly Unit[], theirs: readonly Unit[], only?: 'by identity'): Map<Unit, Unit> {
  const pairs = new Map<Unit, Unit>();
  const free = new Set(theirs);
  for (const [rank, likeness] of LIKENESSES.slice(0, only ? 1 : undefined).entries()) {
    const candidates = groupBy(free, likeness);
    const seekers = groupBy(
      ours.filter((unit) => !pairs.has(unit)),
      likeness,
    );
    for (const [name, units] of seekers) {
      const others = name === null ? [] : (candidates.get(name) ?? []);
      // Units that repeat an id pair up in order. A weaker likeness must be the only one.
      if (rank > 0 && (units.length > 1 || others.length > 1)) continue;
      units.forEach((unit, index) => {
        const other = others[index];
        if (other && free.delete(other)) pairs.set(unit, other);
      });
    }
  }
  return pairs;
}
