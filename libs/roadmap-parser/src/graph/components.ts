/** For each node, the nodes that it depends on. */
export type Edges = readonly (readonly number[])[];

/** Nodes that all depend on each other, or one node that is in no cycle. */
export interface Component {
  /** Ascending. */
  members: number[];
  /** The other components that its members depend on, once for each edge. */
  needs: Component[];
}

export const ascending = (a: number, b: number) => a - b;

interface Visit {
  node: number;
  /** The order of discovery, and the earliest that it can reach: Tarjan's index and lowlink. */
  index: number;
  low: number;
  nextEdge: number;
  component: Component | null;
}

/** Strongly connected components, each after those that it needs. The stack is explicit, so depth is no limit. */
export function findComponents(edges: Edges): Component[] {
  const components: Component[] = [];
  const visits = new Map<number, Visit>();
  const path: Visit[] = [];
  const unassigned: Visit[] = [];

  const enter = (node: number) => {
    const visit = { node, index: visits.size, low: visits.size, nextEdge: 0, component: null };
    visits.set(node, visit);
    path.push(visit);
    unassigned.push(visit);
  };
  const closeComponent = (root: Visit) => {
    const visited = unassigned.splice(unassigned.lastIndexOf(root));
    const component: Component = { members: visited.map(({ node }) => node).sort(ascending), needs: [] };
    for (const visit of visited) visit.component = component;
    for (const member of component.members) {
      for (const target of edges[member] ?? []) {
        const needed = visits.get(target)?.component;
        if (needed && needed !== component) component.needs.push(needed);
      }
    }
    components.push(component);
  };

  for (const root of edges.keys()) {
    if (!visits.has(root)) enter(root);
    for (let visit = path.at(-1); visit; visit = path.at(-1)) {
      const target = edges[visit.node]?.[visit.nextEdge++];
      if (target === undefined) {
        path.pop();
        const parent = path.at(-1);
        if (parent) parent.low = Math.min(parent.low, visit.low);
        if (visit.low === visit.index) closeComponent(visit);
        continue;
      }
      const seen = visits.get(target);
      if (!seen) enter(target);
      else if (!seen.component) visit.low = Math.min(visit.low, seen.index);
    }
  }
  return components;
}

/** A shortest way from a component's first member back to it, with that member at both ends. Null without a cycle. */
export function cyclePath({ members }: Component, edges: Edges): number[] | null {
  const [start] = members;
  if (start === undefined) return null;
  if (members.length === 1) return edges[start]?.includes(start) ? [start, start] : null;
  const inside = new Set(members);
  const cameFrom = new Map<number, number | undefined>([[start, undefined]]);
  for (const node of cameFrom.keys()) {
    for (const target of edges[node] ?? []) {
      if (target === start && node !== start) {
        const path = [start];
        for (let at: number | undefined = node; at !== undefined; at = cameFrom.get(at)) path.push(at);
        return path.reverse();
      }
      if (inside.has(target) && !cameFrom.has(target)) cameFrom.set(target, node);
    }
  }
  return null;
}
