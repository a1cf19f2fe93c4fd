import { memoize } from '../batch.js';
import { splitPath } from '../paths.js';
import type { Vertex } from './graph.js';

export interface Query {
  tip: Vertex;
  /** From the top. A folder stands for everything in it. */
  paths: readonly string[];
}

/** Finds the queries that a changed path concerns. */
export class QueryIndex<Item extends Pick<Query, 'paths'> = Query> {
  readonly #byPath = new Map<string, Item[]>();
  readonly #above = new Set<string>();

  constructor(queries: readonly Item[]) {
    for (const query of queries) {
      for (const path of query.paths) {
        const sharing = this.#byPath.get(path);
        if (sharing) sharing.push(query);
        else this.#byPath.set(path, [query]);
        for (let [dir] = splitPath(path); dir !== '' && !this.#above.has(dir); [dir] = splitPath(dir)) {
          this.#above.add(dir);
        }
      }
    }
  }

  readonly enters = memoize((dir: string): boolean => this.#above.has(dir) || this.concerned(dir).length > 0);

  readonly concerned = memoize((path: string): readonly Item[] => {
    const own = this.#byPath.get(path) ?? [];
    const inherited = path === '' ? [] : this.concerned(splitPath(path)[0]);
    return inherited.length === 0 ? own : [...own, ...inherited];
  });
}
