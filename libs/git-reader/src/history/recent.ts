import type { Graph, Vertex } from './graph.js';
import { range } from './range.js';

export interface Landed {
  vertex: Vertex;
  /** The commit on the first-parent chain that brought it in. */
  landedIn: Vertex;
}

/** Goes down the first parents, and lists after each merge the commits that it brought in. Stops at `count`. */
export async function lastLanded(graph: Graph, tip: Vertex, count: number): Promise<Landed[]> {
  // By commit, because a shallow history can make two merges seem to bring in the same one.
  const landings = new Map<Vertex, Vertex>();
  for (let commit: Vertex | undefined = tip; commit && landings.size < count; commit = commit.parents[0]) {
    if (!commit.loaded) await graph.load([commit]);
    landings.set(commit, commit);
    const parents = commit.parents.map((parent) => parent.sha);
    if (parents.length < 2 || landings.size === count) continue;
    await graph.load(commit.parents);
    const merged = await range(graph, parents.slice(1), parents.slice(0, 1));
    for (const vertex of merged.reverse()) landings.set(vertex, commit);
  }
  return [...landings].slice(0, count).map(([vertex, landedIn]) => ({ vertex, landedIn }));
}
