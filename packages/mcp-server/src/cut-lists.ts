import type { Omitted } from './shapes.js';

/** The part of a list that a caller asks for. A list is named by its keys and indexes, such as `detail.features`. */
export interface Page {
  list: string;
  from: number;
}

/** Objects that grow with the plan, as lists do. */
const KEYED_LISTS = ['detail.blocked_units'];
/** A list inside an item of another, such as a unit's dependencies, is cut much later. */
const INNER_FACTOR = 10;
/** How much of the other lists comes with a page. */
const BESIDE_PAGE = 3;

const leadsTo = (name: string, { list }: Page) => `${list}.`.startsWith(`${name}.`);

/** A copy of the data in which no list has more than `most` items, and what that left out. */
export function cutLists(data: object, most: number, page: Page | null): { data: object; omitted: Omitted } {
  const omitted: Omitted = [];

  function windowOf(name: string, keys: readonly string[], inner: boolean): [from: number, length: number] {
    if (page?.list === name) return [page.from, most];
    if (page && leadsTo(name, page))
      return [
        Math.max(
          0,
          keys.findIndex((key) => leadsTo(`${name}.${key}`, page)),
        ),
        1,
      ];
    if (inner) return [0, most * INNER_FACTOR];
    return [0, page ? Math.min(most, BESIDE_PAGE) : most];
  }

  function cut(value: unknown, name: string, inner: boolean): unknown {
    if (typeof value !== 'object' || value === null) return value;
    const isList = Array.isArray(value) || KEYED_LISTS.includes(name);
    const keys = Object.keys(value);
    const [from, length] = isList ? windowOf(name, keys, inner) : [0, Infinity];
    const kept = keys.slice(from, from + length);
    if (kept.length < keys.length) omitted.push({ list: name, from, shown: kept.length, total: keys.length });
    const child = (key: string) => cut(Reflect.get(value, key), name === '' ? key : `${name}.${key}`, inner || isList);
    return Array.isArray(value) ? kept.map(child) : Object.fromEntries(kept.map((key) => [key, child(key)]));
  }

  return { data: cut(data, '', false) as object, omitted };
}

export function hasList(value: unknown, page: Page, name = ''): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (name === page.list) return Array.isArray(value) || KEYED_LISTS.includes(name);
  return Object.entries(value).some(([key, child]) => {
    const childName = name === '' ? key : `${name}.${key}`;
    return leadsTo(childName, page) && hasList(child, page, childName);
  });
}
