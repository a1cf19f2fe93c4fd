import type { Component } from './components.js';

interface Waiting {
  component: Component;
  first: number;
  unplacedNeeds: number;
  dependents: Waiting[];
}

/** Adds to a binary heap whose top has the lowest first member. */
function push(heap: Waiting[], entry: Waiting): void {
  let at = heap.length;
  while (at > 0) {
    const parent = heap[(at - 1) >> 1];
    if (!parent || parent.first < entry.first) break;
    heap[at] = parent;
    at = (at - 1) >> 1;
  }
  heap[at] = entry;
}

function pop(heap: Waiting[]): Waiting | undefined {
  const top = heap[0];
  const last = heap.pop();
  if (!last || last === top) return top;
  let at = 0;
  for (;;) {
    const left = 2 * at + 1;
    const lower = (heap[left + 1]?.first ?? Infinity) < (heap[left]?.first ?? Infinity) ? left + 1 : left;
    const child = heap[lower];
    if (!child || child.first > last.first) break;
    heap[at] = child;
    at = lower;
  }
  heap[at] = last;
  return top;
}

/** Every node after its dependencies; of those that could come next, always the lowest. A cycle stays together. */
export function dependencyOrder(components: readonly Component[]): number[] {
  const waiting = new Map<Component, Waiting>();
  const ready: Waiting[] = [];
  for (const component of components) {
    const { members, needs } = component;
    const entry = { component, first: members[0] ?? 0, unplacedNeeds: needs.length, dependents: [] };
    waiting.set(component, entry);
    for (const needed of needs) waiting.get(needed)?.dependents.push(entry);
    if (needs.length === 0) push(ready, entry);
  }
  const order: number[] = [];
  for (let next = pop(ready); next; next = pop(ready)) {
    for (const member of next.component.members) order.push(member);
    for (const dependent of next.dependents) if (--dependent.unplacedNeeds === 0) push(ready, dependent);
  }
  return order;
}
