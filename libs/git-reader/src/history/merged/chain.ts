import { batched } from '../../batch.js';
import { treesOf, type ChangedPaths } from '../changed-paths.js';
import type { Graph, Vertex } from '../graph.js';
import { QueryIndex } from '../query-index.js';
import { range } from '../range.js';

interface Question {
  /** How many of the newest commits to look at. */
  depth: number;
  paths: readonly string[];
}

/** The first parents of a target, newest first. It is followed only as far as needed, and once for all branches. */
export class Chain {
  readonly #commits: Vertex[];
  readonly #depths: Map<Vertex, number>;

  constructor(
    private readonly graph: Graph,
    private readonly changed: ChangedPaths,
    private readonly target: Vertex,
  ) {
    this.#commits = [target];
    this.#depths = new Map([[target, 0]]);
  }

  /** How many of its commits came after an ancestor of the target, and whether that ancestor is one of its own. */
  async since(base: Vertex): Promise<{ depth: number; isOnChain: boolean }> {
    // The base is nearly always on the chain, and dates nearly always say how far down it can be.
    await this.#followWhile((commit) => commit.time >= base.time && !this.#depths.has(base));
    let depth = this.#depths.get(base);
    if (depth === undefined) {
      const newer = new Set(await range(this.graph, [this.target.sha], [base.sha]));
      await this.#followWhile((commit) => newer.has(commit));
      depth = this.#commits.filter((commit) => newer.has(commit)).length;
    }
    return { depth, isOnChain: this.#commits[depth] === base };
  }

  /** For each file, the commits that changed it, oldest first. Questions asked together share one pass. */
  readonly changersOf = batched(async (questions: Question[]): Promise<Vertex[][][]> => {
    const deepest = questions.reduce((most, { depth }) => Math.max(most, depth), 0);
    const pairs = this.#commits.slice(0, deepest).map((commit) => treesOf(commit, commit.parents[0]));
    const changes = await this.changed(pairs, new QueryIndex(questions).enters);
    const depthsOf = new Map(questions.flatMap(({ paths }) => paths.map((path) => [path, [] as number[]])));
    changes.forEach((paths, at) => paths.forEach((path) => depthsOf.get(path)?.push(at)));
    const changers = (path: string, depth: number) =>
      (depthsOf.get(path) ?? []).flatMap((at) => (at < depth && this.#commits[at]) || []).reverse();
    return questions.map(({ depth, paths }) => paths.map((path) => changers(path, depth)));
  });

  /** Other calls may add commits while this one waits, so each step starts from the end as it then is. */
  async #followWhile(goesOn: (last: Vertex) => boolean): Promise<void> {
    for (let last, next; (last = this.#commits.at(-1)) && goesOn(last) && (next = last.parents[0]);) {
      if (next.loaded) this.#depths.set(next, this.#commits.push(next) - 1);
      else await this.graph.load([next]);
    }
  }
}
