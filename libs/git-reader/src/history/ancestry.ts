import { memoize } from '../batch.js';
import type { GitReader } from '../types.js';
import { Frontier, SETTLED } from './frontier.js';
import { isLoaded, type Graph, type Vertex } from './graph.js';

const LEFT = 4;
const RIGHT = 8;
const BOTH = LEFT | RIGHT;

interface Meeting {
  /** Common ancestors, newest first. Where clocks were wrong, one may be an ancestor of another. */
  bases: Vertex[];
  /** The sides that reach the end of a shallow history on their own, and so may reach more than can be seen. */
  cutOff: number;
}

/** Walks down from two commits until all that is left lies below a common ancestor. Dates only order the work. */
async function meet(graph: Graph, shallow: ReadonlySet<string>, left: Vertex, right: Vertex): Promise<Meeting> {
  const frontier = new Frontier();
  const common: Vertex[] = [];
  const ends: Vertex[] = [];
  frontier.mark(left, LEFT);
  frontier.mark(right, RIGHT);
  for (let vertex; frontier.open > 0 && (vertex = frontier.next());) {
    let marks = frontier.marksOf(vertex);
    if (marks === BOTH) {
      if (vertex === left || vertex === right) return { bases: [vertex], cutOff: 0 };
      common.push(vertex);
      marks |= SETTLED;
    }
    if (vertex.parents.length === 0 && shallow.has(vertex.sha)) ends.push(vertex);
    if (!vertex.parents.every(isLoaded)) await graph.load(vertex.parents);
    for (const parent of vertex.parents) frontier.mark(parent, marks);
  }
  return {
    bases: common.filter((vertex) => !(frontier.marksOf(vertex) & SETTLED)).sort((a, b) => b.time - a.time),
    cutOff: ends
      .map((end) => frontier.marksOf(end) & BOTH)
      .reduce((all, side) => (side === BOTH ? all : all | side), 0),
  };
}

export function ancestry(graph: Graph, shallow: ReadonlySet<string>): Pick<GitReader, 'isAncestor' | 'mergeBase'> {
  const meeting = memoize(
    async (a: string, b: string): Promise<Meeting> => {
      const [left, right] = await Promise.all([graph.find(a), graph.find(b)]);
      return left && right ? meet(graph, shallow, left, right) : { bases: [], cutOff: shallow.size > 0 ? BOTH : 0 };
    },
    (a, b) => `${a} ${b}`,
  );

  async function isAncestor(ancestor: string, descendant: string): Promise<boolean | null> {
    const { bases, cutOff } = await meeting(ancestor, descendant);
    if (bases[0]?.sha === ancestor) return true;
    return cutOff & RIGHT ? null : false;
  }

  async function mergeBase(a: string, b: string): Promise<string | null> {
    const { bases, cutOff } = await meeting(a, b);
    if (cutOff) return null;
    for (const base of bases) {
      const others = bases.filter((other) => other !== base);
      if (!(await Promise.all(others.map((other) => isAncestor(base.sha, other.sha)))).includes(true)) return base.sha;
    }
    return null;
  }

  return { isAncestor, mergeBase };
}
