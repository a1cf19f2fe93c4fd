import { treesOf, type ChangedPaths } from './changed-paths.js';
import { NewestFirst } from './frontier.js';
import type { Graph, Vertex } from './graph.js';
import { QueryIndex, type Query } from './query-index.js';
import type { Shortcuts } from './shortcuts.js';

/** Queries that differ from a merge's first parent, and have to be held against its others. */
interface Fork {
  merge: Vertex;
  queries: Query[];
}

const FIRST_STRIDE = 64;
const STRIDE_GROWTH = 4;
const LONGEST_STRIDE = 16_384;
const SLICE = 1024;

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
    private readonly shortcuts: Shortcuts,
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
      // Lines are first left to join, since git would go through the history that they share once for each.
      const [line, ...others] = this.#standing;
      if (line && others.length === 0 && this.shortcuts.usable) await this.#chooseParents(await this.#leap(...line));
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
      if (changes.length > 0) forks.push(...this.#stop(vertex, changes, group));
      const parent = vertex.parents[0];
      if (parent && group.size > 0 && this.#place(parent, group)) queue.push(parent);
    }
    return forks;
  }

  /** Takes the queries that a commit's changes concern out of their group. They have their answer, unless it is a merge. */
  #stop(vertex: Vertex, changes: readonly string[], group: Set<Query>): Fork[] {
    const stopped = changes.flatMap((path) => this.#index.concerned(path).filter((query) => group.delete(query)));
    if (vertex.parents.length > 1) return stopped.length > 0 ? [{ merge: vertex, queries: stopped }] : [];
    for (const query of stopped) this.answers.set(query, vertex);
    return [];
  }

  /** Takes a group all the way down its line. Should the shortcut fail, what is left of the group stays where it stood. */
  async #leap(start: Vertex, group: Set<Query>): Promise<Fork[]> {
    const forks: Fork[] = [];
    const paths = [...group].flatMap((query) => query.paths);
    for await (const steps of this.shortcuts.steps(start, paths)) {
      const pairs = steps.map((step) => treesOf(...step));
      const changes = await this.changed(pairs, this.#index.enters);
      steps.forEach(([commit], index) => forks.push(...this.#stop(commit, changes[index] ?? [], group)));
      if (group.size === 0) break;
    }
    if (this.shortcuts.usable) this.#standing.delete(start);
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
  shortcuts: Shortcuts,
  queries: readonly Query[],
): Promise<(Vertex | undefined)[]> {
  const search = new Search(graph, changed, shortcuts, queries);
  await search.run();
  return queries.map((query) => search.answers.get(query));
}
