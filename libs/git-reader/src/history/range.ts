import { Frontier, SETTLED } from './frontier.js';
import { isLoaded, type Graph, type Vertex } from './graph.js';

const WANTED = 4;
/** How far to go on after the dates say stop, in case a clock was wrong. `git rev-list` goes on for 5 commits. */
const SLACK = 64;

/** Depth first, so that the order follows from the graph alone. Takes what it lists out of `members`. */
function parentsFirst(tips: readonly Vertex[], members: Set<Vertex>): Vertex[] {
  const ordered: Vertex[] = [];
  const stack = tips.toReversed().map((vertex) => ({ vertex, expanded: false }));
  for (let top; (top = stack.pop());) {
    const { vertex, expanded } = top;
    if (expanded) ordered.push(vertex);
    else if (members.delete(vertex)) {
      stack.push({ vertex, expanded: true });
      for (const parent of vertex.parents.toReversed()) stack.push({ vertex: parent, expanded: false });
    }
  }
  return ordered;
}

/** The commits that a tip reaches and no excluded commit does, parents first. An absent commit excludes nothing. */
export async function range(graph: Graph, tips: readonly string[], exclude: readonly string[]): Promise<Vertex[]> {
  const excluded = new Set(exclude);
  const starts = await Promise.all(tips.filter((sha) => !excluded.has(sha)).map((sha) => graph.get(sha)));
  if (starts.length === 0) return [];

  const frontier = new Frontier();
  for (const stop of await Promise.all(exclude.map((sha) => graph.find(sha)))) if (stop) frontier.mark(stop, SETTLED);
  for (const start of starts) frontier.mark(start, WANTED);

  const found = new Set<Vertex>();
  let oldest = Infinity;
  let slack = SLACK;
  for (let vertex; (frontier.open > 0 || (found.size > 0 && slack > 0)) && (vertex = frontier.next());) {
    const marks = frontier.marksOf(vertex) & SETTLED || WANTED;
    if (marks === WANTED) {
      found.add(vertex);
      oldest = Math.min(oldest, vertex.time);
    } else if (frontier.marksOf(vertex) & WANTED) {
      found.delete(vertex);
    }
    slack = frontier.open > 0 || vertex.time >= oldest ? SLACK : slack - 1;
    if (!vertex.parents.every(isLoaded)) await graph.load(vertex.parents);
    for (const parent of vertex.parents) frontier.mark(parent, marks);
  }
  for (const vertex of found) if (frontier.marksOf(vertex) & SETTLED) found.delete(vertex);
  return parentsFirst(starts, found);
}
