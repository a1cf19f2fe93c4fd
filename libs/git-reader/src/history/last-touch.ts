import { memoize } from '../batch.js';
import { splitPath } from '../paths.js';
import { treesOf, type ChangedPaths } from './changed-paths.js';
import { NewestFirst } from './frontier.js';
import type { Graph, Vertex } from './graph.js';

export interface Query {
  tip: Vertex;
  /** From the top. A folder stands for everything in it. */
  paths: readonly string[];
}

/** Queries that differ from a merge's first parent, and have to be held against its others. */
interface Fork {
  merge: Vertex;
  queries: Query[];
}

const FIRST_STRIDE = 64;
const STRIDE_GROWTH = 4;
const LONGEST_STRIDE = 16_384;
const SLICE = 1024;

/** Finds the queries that a changed path concerns. */
class QueryIndex {
  readonly #byPath = new Map<string, Query[]>();
  readonly #above = new Set<string>();

  constructor(queries: readonly Query[]) {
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

  readonly concerned = memoize((path: string): readonly Query[] => {
    const own = this.#byPath.get(path) ?? [];
    const inherited = path === '' ? [] : this.concerned(splitPath(path)[0]);
    return inherited.length === 0 ? own : [...own, ...inherited];
  });
}

/**
 * `git log -1 -- <paths>` follows a single line: from each commit to the first parent that has the same content at those
 * paths, until a commit has no such parent. Queries that stand on the same commit take each step together.
 */
class Search {
  readonly answers = new Map<Query, Vertex>();
  readonly #index: QueryIndex;
  readonly #standing = new Map<Vertex, Set<Query>>();
  /** What each commit changed from its first parent. */
  readonly #changes = new Map<Vertex, string[]>();

  constructor(
    private readonly graph: Graph,
    private readonly changed: ChangedPaths,
    queries: readonly Query[],
  ) {
    this.#index = new QueryIndex(queries);
    for (const query of queries) this.#place(query.tip, new Set([query]));
  }

  async run(): Promise<void> {
    for (
      let stride = FIRST_STRIDE;
      this.#standing.size > 0;
      stride = Math.min(stride * STRIDE_GROWTH, LONGEST_STRIDE)
    ) {
      await this.#lookAhead(stride);
      for (let forks; (forks = this.#advance()).length > 0;) await this.#chooseParents(forks);
    }
  }

  /** Puts queries on a commit, and says whether they are the first there. */
  #place(vertex: Vertex, queries: Set<Query>): boolean {
    const present = this.#standing.get(vertex);
    if (present && present.size > queries.size) {
      for (const query of queries) present.add(query);
    } else {
      present?.forEach((query) => queries.add(query));
      this.#standing.set(vertex, queries);
    }
    return !present;
  }

  /** Compares the next commits on every line with their first parents. */
  async #lookAhead(stride: number): Promise<void> {
    const ahead = new Set<Vertex>();
    const follow = async (start: Vertex) => {
      let vertex: Vertex | undefined = start;
      for (let left = stride; vertex && left > 0 && !ahead.has(vertex) && !this.#changes.has(vertex); left--) {
        ahead.add(vertex);
        vertex = vertex.parents[0];
        if (vertex && !vertex.loaded) await this.graph.load([vertex]);
      }
    };
    await Promise.all([...this.#standing.keys()].map(follow));
    const vertices = [...ahead];
    const compare = async (slice: Vertex[]) => {
      const pairs = slice.map((vertex) => treesOf(vertex, vertex.parents[0]));
      const changes = await this.changed(pairs, this.#index.enters);
      slice.forEach((vertex, index) => this.#changes.set(vertex, changes[index] ?? []));
    };
    // In slices, so that one is parsed here while git works on the next.
    const slices = Array.from({ length: Math.ceil(vertices.length / SLICE) }, (_, n) => n * SLICE);
    await Promise.all(slices.map((start) => compare(vertices.slice(start, start + SLICE))));
  }

  /** Moves every query as far as the known changes allow. The newest go first, so that lines which join stay joined. */
  #advance(): Fork[] {
    const forks: Fork[] = [];
    const queue = new NewestFirst();
    for (const vertex of this.#standing.keys()) queue.push(vertex);
    for (let vertex; (vertex = queue.pop());) {
      const changes = this.#changes.get(vertex);
      const group = this.#standing.get(vertex);
      if (!changes || !group) continue;
      this.#standing.delete(vertex);
      if (changes.length > 0) {
        const stopped = changes.flatMap((path) => this.#index.concerned(path).filter((query) => group.delete(query)));
        if (vertex.parents.length < 2) for (const query of stopped) this.answers.set(query, vertex);
        else if (stopped.length > 0) forks.push({ merge: vertex, queries: stopped });
      }
      const parent = vertex.parents[0];
      if (parent && group.size > 0 && this.#place(parent, group)) queue.push(parent);
    }
    return forks;
  }

  async #chooseParents(forks: readonly Fork[]): Promise<void> {
    const choose = async ({ merge, queries }: Fork) => {
      const others = merge.parents.slice(1);
      await this.graph.load(others);
      const pairs = others.map((parent) => treesOf(merge, parent));
      const changes = await this.changed(pairs, this.#index.enters);
      const differing = changes.map((paths) => new Set(paths.flatMap((path) => this.#index.concerned(path))));
      for (const query of queries) {
        const same = others.find((_, index) => !differing[index]?.has(query));
        if (same) this.#place(same, new Set([query]));
        else this.answers.set(query, merge);
      }
    };
    await Promise.all(forks.map(choose));
  }
}

/** For each query, the last commit that touched its paths. The walk ends as soon as all have their answer. */
export async function lastTouches(
  graph: Graph,
  changed: ChangedPaths,
  queries: readonly Query[],
): Promise<(Vertex | undefined)[]> {
  const search = new Search(graph, changed, queries);
  await search.run();
  return queries.map((query) => search.answers.get(query));
}
