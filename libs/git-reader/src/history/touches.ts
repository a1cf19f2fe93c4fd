import { treesOf, type ChangedPaths } from './changed-paths.js';
import type { Graph, Vertex } from './graph.js';
import { QueryIndex, type Query } from './query-index.js';
import type { Shortcuts, Step } from './shortcuts.js';

export interface LimitedQuery extends Query {
  limit: number;
  /** How many first parents are looked at. It can be infinite. */
  depth: number;
}

const STRIDE = 256;

/** Goes down the first parents of `tip`, leaving out no commit that changed one of the paths. */
async function* stepsFrom(
  graph: Graph,
  shortcuts: Shortcuts,
  tip: Vertex,
  paths: string[],
  depth: number,
): AsyncGenerator<Step[]> {
  let at: Vertex | undefined = tip;
  let left = depth;
  while (at && left > 0) {
    const stride: Step[] = [];
    for (; at && left > 0 && stride.length < STRIDE; at = at.parents[0], left--) {
      await graph.load([at]);
      await graph.load(at.parents.slice(0, 1));
      stride.push([at, at.parents[0]]);
    }
    yield stride;
    // Git cannot be told to give up after so many commits, and would search to the first one.
    if (!at || !shortcuts.usable || Number.isFinite(depth)) continue;
    for await (const steps of shortcuts.steps(at, paths)) {
      yield steps;
      // Should the shortcut fail, the walk goes on from where it got to.
      for (const [commit] of steps) at = commit.parents[0];
    }
    if (shortcuts.usable) return;
  }
}

/** For each query, the newest commits down its first parents that changed its paths. Those of one tip and depth share a walk. */
export async function allTouches(
  graph: Graph,
  changed: ChangedPaths,
  shortcuts: Shortcuts,
  queries: readonly LimitedQuery[],
): Promise<Vertex[][]> {
  const searches = queries.map((query) => ({ ...query, found: [] as Vertex[] }));
  // One tip after another, so that each reuses what those before it learnt of the history that they share.
  for (const { tip, depth } of new Map(
    searches.map((search) => [`${search.tip.sha} ${search.depth}`, search]),
  ).values()) {
    const group = searches.filter((search) => search.tip === tip && search.depth === depth);
    const index = new QueryIndex(group);
    const paths = group.flatMap((search) => search.paths);
    for await (const steps of stepsFrom(graph, shortcuts, tip, paths, depth)) {
      const pairs = steps.map((step) => treesOf(...step));
      const changes = await changed(pairs, index.enters);
      steps.forEach(([commit], at) => {
        for (const { found, limit } of new Set(changes[at]?.flatMap(index.concerned))) {
          if (found.length < limit) found.push(commit);
        }
      });
      if (group.every(({ found, limit }) => found.length >= limit)) break;
    }
  }
  return searches.map((search) => search.found);
}
