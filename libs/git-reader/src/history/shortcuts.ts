import type { Backend } from '../backend.js';
import type { Graph, Vertex } from './graph.js';

/** What is known of where some files and folders change. */
interface Trail {
  scopes: readonly string[];
  /** The nearest commit that changes them, from a commit down its first parents. Null when none does. */
  nearest: Map<Vertex, Vertex | null>;
}

/** A commit, and one that has the same content at the paths asked about as its first parent. */
export type Step = readonly [commit: Vertex, before: Vertex | undefined];

/** Lets git pass over the commits that cannot concern a walk, which is many times quicker than comparing each here. */
export class Shortcuts {
  readonly #trails: Trail[] = [];
  #list: Backend['firstParentChanges'];

  constructor(
    backend: Backend,
    private readonly graph: Graph,
    private readonly prefix: string,
  ) {
    this.#list = backend.firstParentChanges;
  }

  /** Turns false when git fails. The walk then goes commit by commit, and meets the fault itself if it matters. */
  get usable(): boolean {
    return this.#list !== undefined;
  }

  /**
   * Goes down the first parents of `start`. While `usable`, it leaves out no commit that differs from its first parent at
   * one of the paths.
   */
  async *steps(start: Vertex, paths: readonly string[]): AsyncGenerator<Step[]> {
    const trail = this.#trailFor(paths);
    try {
      for await (const commits of this.#follow(start, trail)) {
        yield Promise.all(
          commits.map(async (commit): Promise<Step> => {
            const [parent] = commit.parents;
            return [commit, parent && (trail.nearest.get(parent) ?? (await this.graph.get(parent.sha)))];
          }),
        );
      }
    } catch {
      this.#list = undefined;
    }
  }

  /** Git's time grows with the number of paths, so it is asked about the entries of the root that hold them. */
  #trailFor(paths: readonly string[]): Trail {
    const scopeOf = (path: string) => {
      const end = path.indexOf('/', path.startsWith(this.prefix) ? this.prefix.length : 0);
      return end < 0 ? path || '.' : path.slice(0, end);
    };
    const scopes = [...new Set(paths.map(scopeOf))];
    let trail = this.#trails.find((known) => scopes.every((scope) => known.scopes.includes(scope)));
    if (!trail) this.#trails.push((trail = { scopes, nearest: new Map() }));
    return trail;
  }

  /** Asks git only for the stretches that no earlier walk has covered. */
  async *#follow(start: Vertex, { scopes, nearest }: Trail): AsyncGenerator<Vertex[]> {
    let at: Vertex | undefined = start;
    const takeKnown = (): Vertex[] => {
      const commits: Vertex[] = [];
      for (let next; at && (next = nearest.get(at)) !== undefined; at = next?.parents[0]) if (next) commits.push(next);
      return commits;
    };

    yield takeKnown();
    while (at && this.#list) {
      let listedTo: Vertex | undefined = at;
      for await (const listed of this.#list(at.sha, scopes)) {
        for (const commit of listed.map((found) => this.graph.add(found))) {
          if (listedTo) nearest.set(listedTo, commit);
          listedTo = commit.parents[0];
        }
        yield takeKnown();
        // An earlier walk went further than git has come.
        if (at !== listedTo) break;
      }
      if (at && at === listedTo) nearest.set(at, null);
      yield takeKnown();
    }
  }
}
