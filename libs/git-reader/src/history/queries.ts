import type { Backend } from '../backend.js';
import { batched, memoize } from '../batch.js';
import { isObjectId, type StoredCommit } from '../object-format.js';
import type { Objects } from '../objects.js';
import { byBytes, toRoot, toTop } from '../paths.js';
import type { Commit, GitReader, Refs } from '../types.js';
import { ancestry } from './ancestry.js';
import { changedPaths, treesOf } from './changed-paths.js';
import { Graph, type Vertex } from './graph.js';
import { lastTouches } from './last-touch.js';
import { pathsOfCommits } from './log.js';
import { mergeFinder } from './merged/merged-into.js';
import type { Query } from './query-index.js';
import { range } from './range.js';
import { lastLanded } from './recent.js';
import { Shortcuts } from './shortcuts.js';
import { allTouches, type LimitedQuery } from './touches.js';

type HistoryQueries = Pick<
  GitReader,
  | 'commit'
  | 'log'
  | 'recentCommits'
  | 'commitPaths'
  | 'reachable'
  | 'isOnRef'
  | 'isAncestor'
  | 'mergeBase'
  | 'mergedInto'
  | 'changedPaths'
  | 'lastCommitTouching'
  | 'commitsTouching'
>;

interface Sources {
  backend: Backend;
  objects: Objects;
  /** The root that the reader was opened on. */
  opened: string;
  shallow: ReadonlySet<string>;
  refs(): Promise<Refs>;
}

/** What git forbids in a ref's name, which covers all the syntax that would make a name an expression. */
const NOT_A_NAME = /^$|^@$|^-|[^!-~\u0080-\uffff]|[~^:?*[\\]|\.\.|@\{/;

const fromTop = (prefix: string, names: readonly string[]) => names.flatMap((name) => toTop(prefix, name) ?? []);
const fromRoot = (prefix: string, paths: readonly string[] = []) =>
  paths.map((path) => toRoot(prefix, path)).sort(byBytes);

function publicCommit({ sha, parents, author, authorDate, commitDate, message }: StoredCommit): Commit {
  return { sha, parents: [...parents], author: { ...author }, authorDate, commitDate, message };
}

/** Gives the queries for a root. All roots share what has been read. */
export function historyQueries({
  backend,
  objects,
  opened,
  shallow,
  refs,
}: Sources): (prefix: string) => HistoryQueries {
  const graph = new Graph(backend, objects);
  const changed = changedPaths(backend);
  const shortcuts = new Shortcuts(backend, graph, opened);
  const lastTouch = batched((queries: Query[]) => lastTouches(graph, changed, shortcuts, queries));
  const touches = batched((queries: LimitedQuery[]) => allTouches(graph, changed, shortcuts, queries));
  const { isAncestor, mergeBase } = ancestry(graph, shallow);
  const mergedInto = mergeFinder({ backend, objects, graph, changed, mergeBase });
  const resolve = memoize((name: string) => backend.resolve(name));
  const tagged = memoize(async () => Promise.all((await backend.tagIds()).map(objects.peel)));

  async function depthSince(tip: Vertex, since: string): Promise<number> {
    const newer = new Set(await range(graph, [tip.sha], [since]));
    let depth = 0;
    for (let at: Vertex | undefined = tip; at && newer.has(at); at = at.parents[0]) depth++;
    return depth;
  }

  return (prefix) => ({
    isAncestor,
    mergeBase,
    mergedInto: async (tip, target, { ignore = [] } = {}) => mergedInto(tip, target, fromTop(prefix, ignore)),

    async commit(name) {
      if (NOT_A_NAME.test(name)) return null;
      // The id of an annotated tag has to be resolved too.
      const direct = isObjectId(name) ? await objects.findCommit(name) : null;
      const sha = direct?.sha ?? (await resolve(name));
      return sha === null ? null : publicCommit(await objects.commit(sha));
    },

    async log(tips, exclude) {
      const vertices = await range(graph, tips, exclude);
      const [commits, paths] = await Promise.all([
        Promise.all(vertices.map((vertex) => objects.commit(vertex.sha))),
        pathsOfCommits(vertices, changed),
      ]);
      return commits.map((commit, index) => ({
        ...publicCommit(commit),
        paths: fromRoot(prefix, paths[index]),
      }));
    },

    async recentCommits(tip, { limit, skip = 0 }) {
      const landed = (await lastLanded(graph, await graph.get(tip), skip + limit)).slice(skip);
      return Promise.all(
        landed.map(async ({ vertex, landedIn }) => ({
          ...publicCommit(await objects.commit(vertex.sha)),
          landedIn: landedIn.sha,
        })),
      );
    },

    async commitPaths(sha) {
      const commit = await graph.get(sha);
      if (shallow.has(sha)) return null;
      const parent = commit.parents[0] && (await graph.get(commit.parents[0].sha));
      const [paths] = await changed([treesOf(commit, parent)], () => true);
      return fromRoot(prefix, paths);
    },

    reachable: async (tips, exclude) => new Set((await range(graph, tips, exclude)).map((vertex) => vertex.sha)),

    async isOnRef(sha) {
      if (!(await graph.find(sha))) return false;
      const isHeldBy = async (tips: string[]) => (await range(graph, [sha], tips)).length === 0;
      return (await isHeldBy((await refs()).branches.map((branch) => branch.sha))) || isHeldBy(await tagged());
    },

    async changedPaths(from, to) {
      const [older, newer] = await Promise.all([graph.get(from), graph.get(to)]);
      const [paths] = await changed([[older.tree, newer.tree]], () => true);
      return fromRoot(prefix, paths);
    },

    async commitsTouching(tip, names, limit, reach = { depth: Infinity }) {
      const paths = fromTop(prefix, names);
      if (paths.length === 0 || limit <= 0) return [];
      const start = await graph.get(tip);
      const depth = 'depth' in reach ? reach.depth : await depthSince(start, reach.since);
      const found = await touches({ tip: start, paths, limit, depth });
      return Promise.all(found.map(async ({ sha }) => publicCommit(await objects.commit(sha))));
    },

    async lastCommitTouching(tip, names) {
      const paths = fromTop(prefix, names);
      if (names.length > 0 && paths.length === 0) return null;
      const found = names.length === 0 ? { sha: tip } : await lastTouch({ tip: await graph.get(tip), paths });
      return found ? publicCommit(await objects.commit(found.sha)) : null;
    },
  });
}
