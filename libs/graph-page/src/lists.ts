export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export interface Elided<T> {
  head: T[];
  omitted: number;
  tail: T[];
}
/** Both ends of a long list. One item is never left out, since saying so takes as much room. */
export function elide<T>(items: readonly T[], head: number, tail: number): Elided<T> {
  const omitted = items.length - head - tail;
  if (omitted < 2) return { head: [...items], omitted: 0, tail: [] };
  return { head: items.slice(0, head), omitted, tail: items.slice(head + omitted) };
}
