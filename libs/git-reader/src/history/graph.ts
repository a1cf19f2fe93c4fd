import type { Backend, GraphCommit } from '../backend.js';
import { batched } from '../batch.js';
import { missingObject } from '../errors.js';
import type { Objects } from '../objects.js';

/** A commit in the graph. Until it is loaded, only `sha` and `index` mean anything. */
export interface Vertex {
  readonly sha: string;
  /** Dense and small, so that a walk can keep its marks in a byte array. */
  readonly index: number;
  loaded: boolean;
  tree: string;
  time: number;
  parents: Vertex[];
  /** The size of the page that ended just above this commit. */
  page: number;
}

const FIRST_PAGE = 256;
const PAGE_GROWTH = 8;
const LARGEST_PAGE = 32_768;

export const isLoaded = (vertex: Vertex): boolean => vertex.loaded;

/** The part of the history that walks have needed so far. It is read in growing pages, which all walks share. */
export class Graph {
  readonly #vertices = new Map<string, Vertex>();
  /** Parents that are known only by their id. */
  readonly #edge = new Set<Vertex>();

  constructor(
    private readonly backend: Backend,
    private readonly objects: Objects,
  ) {}

  /** Null when the id names no commit. */
  async find(sha: string): Promise<Vertex | null> {
    const known = this.#vertices.get(sha);
    if (known?.loaded) return known;
    const commit = await this.objects.findCommit(sha);
    return commit && this.add(commit);
  }

  async get(sha: string): Promise<Vertex> {
    const vertex = await this.find(sha);
    if (!vertex) throw missingObject(sha);
    return vertex;
  }

  /** Walks test `isLoaded` first, so that they wait once for each page and not for each commit. */
  async load(vertices: readonly Vertex[]): Promise<void> {
    while (!vertices.every(isLoaded)) await this.#loadPage(vertices);
  }

  readonly #loadPage = batched(async (requests: (readonly Vertex[])[]): Promise<undefined[]> => {
    const wanted = [...new Set(requests.flat())].filter((vertex) => !vertex.loaded);
    if (wanted.length === 0) return [];
    const previous = wanted.reduce((largest, vertex) => Math.max(largest, vertex.page), 0);
    const page = Math.min(Math.max(FIRST_PAGE, previous * PAGE_GROWTH), LARGEST_PAGE);
    // The page goes on from every open end, or each branch of a walk would cost a page of its own.
    const tips = [...this.#edge].map((vertex) => vertex.sha);
    for (const commit of await this.backend.history(tips, page + tips.length)) this.add(commit, page);
    // A page holds the newest commits, and may end before it comes to an old tip.
    const passedOver = wanted.filter((vertex) => !vertex.loaded);
    await Promise.all(passedOver.map(async ({ sha }) => this.add(await this.objects.commit(sha), page)));
    return [];
  });

  #vertex(sha: string, page: number): Vertex {
    let vertex = this.#vertices.get(sha);
    if (!vertex) {
      vertex = { sha, index: this.#vertices.size, loaded: false, tree: '', time: 0, parents: [], page };
      this.#vertices.set(sha, vertex);
      this.#edge.add(vertex);
    }
    return vertex;
  }

  add(commit: GraphCommit, page = 0): Vertex {
    const vertex = this.#vertex(commit.sha, page);
    if (!vertex.loaded) {
      vertex.loaded = true;
      this.#edge.delete(vertex);
      vertex.tree = commit.tree;
      vertex.time = commit.time;
      vertex.parents = commit.parents.map((parent) => this.#vertex(parent, page));
    }
    return vertex;
  }
}
