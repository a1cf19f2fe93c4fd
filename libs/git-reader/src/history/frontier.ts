import type { Vertex } from './graph.js';

interface Slot {
  vertex: Vertex;
  turn: number;
}

const precedes = (a: Slot, b: Slot): boolean => (a.vertex.time - b.vertex.time || b.turn - a.turn) > 0;

/** A binary heap that gives the newest commit first and, like git, the first to come among equals. */
export class NewestFirst {
  readonly #heap: Slot[] = [];
  #turns = 0;

  push(vertex: Vertex): void {
    const heap = this.#heap;
    const slot = { vertex, turn: this.#turns++ };
    let at = heap.length;
    while (at > 0) {
      const above = heap[(at - 1) >> 1] as Slot;
      if (!precedes(slot, above)) break;
      heap[at] = above;
      at = (at - 1) >> 1;
    }
    heap[at] = slot;
  }

  pop(): Vertex | undefined {
    const heap = this.#heap;
    const last = heap.pop();
    if (!last || heap.length === 0) return last?.vertex;
    const { vertex } = heap[0] as Slot;
    let at = 0;
    for (let child = 1; child < heap.length; child = 2 * at + 1) {
      if (child + 1 < heap.length && precedes(heap[child + 1] as Slot, heap[child] as Slot)) child++;
      if (!precedes(heap[child] as Slot, last)) break;
      heap[at] = heap[child] as Slot;
      at = child;
    }
    heap[at] = last;
    return vertex;
  }
}

/** The mark of a commit that can no longer change a walk's answer. Walks define their own marks from 4 up. */
export const SETTLED = 1;
const QUEUED = 2;

/** The edge of a walk that passes marks from children to parents. A commit is queued whenever it gains a mark. */
export class Frontier {
  /** How many queued commits are not settled. */
  open = 0;
  readonly #queue = new NewestFirst();
  #marks = new Uint8Array(0);

  marksOf({ index }: Vertex): number {
    return index < this.#marks.length ? (this.#marks[index] as number) & ~QUEUED : 0;
  }

  mark(vertex: Vertex, marks: number): void {
    const { index } = vertex;
    if (index >= this.#marks.length) {
      const grown = new Uint8Array(2 * index + 64);
      grown.set(this.#marks);
      this.#marks = grown;
    }
    const before = this.#marks[index] as number;
    if ((before & marks) === marks) return;
    this.#marks[index] = before | marks | QUEUED;
    if (!(before & QUEUED)) this.#queue.push(vertex);
    else if (!(before & SETTLED)) this.open--;
    if (!((before | marks) & SETTLED)) this.open++;
  }

  next(): Vertex | undefined {
    const vertex = this.#queue.pop();
    if (!vertex) return undefined;
    const marks = this.marksOf(vertex);
    this.#marks[vertex.index] = marks;
    if (!(marks & SETTLED)) this.open--;
    return vertex;
  }
}
