/** What a unit can be found by. */
export interface Names {
  id: string;
  key: string;
  aliases: readonly string[];
  /** All that its card says. */
  text: string;
}

/** `07` is `7`, and `TASK-7` is `task-7`. */
const fold = (name: string) => name.toLowerCase().replace(/\b0+(?=\d)/g, '');

/** The ways to match, best first. */
const MATCHES: ((names: Names, query: string) => boolean)[] = [
  ({ id }, query) => id === query,
  ({ id }, query) => fold(id) === fold(query),
  ({ key }, query) => fold(key) === fold(query),
  ({ aliases }, query) => aliases.map(fold).includes(fold(query)),
  // The number of `#43` or `TASK-7`.
  ({ key }, query) => fold(key).replace(/^\D+/, '') === fold(query),
  // The slug of `07-csv`.
  ({ id, key }, query) => fold(id) === fold(`${key}-${query}`),
  ({ id }, query) => id.toLowerCase().startsWith(query.toLowerCase()),
  ({ id }, query) => id.toLowerCase().includes(query.toLowerCase()),
  ({ text, aliases }, query) => [text, ...aliases].some((name) => name.toLowerCase().includes(query.toLowerCase())),
];

/** The items that match, best first, and otherwise in their order. */
export function search<T>(items: readonly T[], namesOf: (item: T) => Names, query: string): T[] {
  return [...new Set(MATCHES.flatMap((matches) => items.filter((item) => matches(namesOf(item), query))))];
}
