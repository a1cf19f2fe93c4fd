// Ways through the picture: along its arrows, and from one card to the next.
import { arrows, byId, isShown, units, type Unit } from './elements.js';

type End = 'from' | 'to';

/** The arrows that can be followed from a unit, one way. */
function follow(unit: Unit, start: End, end: End): SVGElement[] {
  const leaving = new Map<string | undefined, SVGElement[]>(units.map(({ id }) => [id, []]));
  for (const arrow of arrows()) leaving.get(arrow.dataset[start])?.push(arrow);
  const followed = new Set(leaving.get(unit.id));
  for (const arrow of followed) for (const next of leaving.get(arrow.dataset[end]) ?? []) followed.add(next);
  return [...followed];
}

/** Lights some units and arrows, and fades the rest. */
function light(litUnits: readonly Unit[] | null, litArrows: readonly SVGElement[] = []): void {
  const lit = new Set([...(litUnits ?? []), ...litArrows]);
  for (const element of [...units, ...arrows()]) {
    element.classList.toggle('lit', lit.has(element));
    element.classList.toggle('faded', litUnits !== null && !lit.has(element));
  }
}

/** Lights what was found, or else the picked unit with all that it waits for and all that waits for it. */
export function highlight(found: readonly Unit[] | null, picked: Unit | null): void {
  if (found || !picked) return light(found);
  const chain = [...follow(picked, 'from', 'to'), ...follow(picked, 'to', 'from')];
  const ends = chain.flatMap(({ dataset: { from = '', to = '' } }) => [byId(from), byId(to)]);
  light([picked, ...ends], chain);
}

/** Up and down stay in the column. Left and right follow an arrow where there is one, else go to the next column. */
export function neighbour(unit: Unit, [across, down]: readonly [number, number]): Unit | undefined {
  const dx = (other: Unit) => other.offsetLeft - unit.offsetLeft;
  const dy = (other: Unit) => other.offsetTop - unit.offsetTop;
  const isAhead = (other: Unit) => (across ? dx(other) * across > 0 : dx(other) === 0 && dy(other) * down > 0);
  const ahead = units.filter((other) => isShown(other) && isAhead(other));
  const [start, end] = across > 0 ? ['from', 'to'] : ['to', 'from'];
  const linked = new Set(arrows().flatMap(({ dataset }) => (dataset[start] === unit.id ? [dataset[end]] : [])));
  const joined = across ? ahead.filter(({ id }) => linked.has(id)) : [];
  const nearer = (a: Unit, b: Unit) => Math.abs(dx(a)) - Math.abs(dx(b)) || Math.abs(dy(a)) - Math.abs(dy(b));
  return (joined.length > 0 ? joined : ahead).sort(nearer)[0];
}
