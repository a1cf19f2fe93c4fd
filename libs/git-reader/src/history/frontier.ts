import type { Vertex } from './graph.js';

/** A binary heap that gives the newest commit first and, like git, the first to come among equals. */
export class NewestFirst {
  // Two arrays and not one of pairs, so that a walk allocates nothing for each step.
  readonly #vertices: Vertex[] = [];
  readonly #turns: number[] = [];
  #size = 0;
  #pushed = 0;

  push(vertex: Vertex): void {
    let at = this.#size++;
    for (; at > 0 && vertex.time > this.#time((at - 1) >> 1); at = (at - 1) >> 1) this.#move((at - 1) >> 1, at);
    this.#vertices[at] = vertex;
    this.#turns[at] = this.#pushed++;
  }

  pop(): Vertex | undefined {
    if (this.#size === 0) return undefined;
    const newest = this.#vertices[0];
    const last = --this.#size;
    let at = 0;
    for (let child = 1; child < last; at = child, child = 2 * child + 1) {
      if (child + 1 < last && this.#precedes(child + 1, child)) child++;
      if (!this.#precedes(child, last)) break;
      this.#move(child, at);
    }
    this.#move(last, at);
    return newest;
  }

  #time(at: number): number {
    return (this.#vertices[at] as Vertex).time;
  }

  #precedes(a: number, b: number): boolean {
    return (this.#time(a) - this.#time(b) || (this.#turns[b] as number) - (this.#turns[a] as number)) > 0;
  }

  #move(from: number, to: number): void {
    this.#vertices[to] = this.#vertices[from] as Vertex;
    this.#turns[to] = this.#turns[from] as number;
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
