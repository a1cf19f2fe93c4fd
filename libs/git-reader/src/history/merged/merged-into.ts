import type { Backend } from '../../backend.js';
import { batched, memoize } from '../../batch.js';
import { codeOf } from '../../errors.js';
import type { Objects } from '../../objects.js';
import type { GitReader, MergeMethod } from '../../types.js';
import { treesOf, type ChangedPaths } from '../changed-paths.js';
import type { Graph, Vertex } from '../graph.js';
import { pathsOfCommits } from '../log.js';
import { QueryIndex } from '../query-index.js';
import { range } from '../range.js';
import { fileTaker } from './file-taker.js';

interface Sources {
  backend: Backend;
  objects: Objects;
  graph: Graph;
  changed: ChangedPaths;
  mergeBase: GitReader['mergeBase'];
}

/** The first-parent chain of a target, newest first, as far down as a merge base does not reach it. */
interface Line {
  commits: Vertex[];
  /** Whether the merge base is itself on the chain. */
  endsAtBase: boolean;
}

async function lineSince(graph: Graph, base: Vertex, target: Vertex): Promise<Line> {
  async function follow(goesOn: (commit: Vertex) => boolean): Promise<Line> {
    const commits: Vertex[] = [];
    let at: Vertex | undefined = target;
    while (at && at !== base && goesOn(at)) {
      commits.push(at);
      at = at.parents[0];
      if (at && !at.loaded) await graph.load([at]);
    }
    return { commits, endsAtBase: at === base };
  }
  // The base is nearly always on the chain, and dates nearly always say how far down it can be.
  const direct = await follow((commit) => commit.time >= base.time);
  if (direct.endsAtBase) return direct;
  const newer = new Set(await range(graph, [target.sha], [base.sha]));
  return follow((commit) => newer.has(commit));
}

/** For each of some files, the commits of a line that changed it, oldest first. All questions share one pass. */
function changeFinder(changed: ChangedPaths) {
  return batched(async (questions: { line: Line; paths: readonly string[] }[]): Promise<Vertex[][][]> => {
    const lines = new Set(questions.map(({ line }) => line));
    const commits = new Set<Vertex>();
    for (const line of lines) for (const commit of line.commits) commits.add(commit);
    const all = [...commits];
    const pairs = all.map((commit) => treesOf(commit, commit.parents[0]));
    const changes = await changed(pairs, new QueryIndex(questions).enters);
    const byPath = new Map(questions.flatMap(({ paths }) => paths.map((path) => [path, new Set<Vertex>()])));
    all.forEach((commit, at) => changes[at]?.forEach((path) => byPath.get(path)?.add(commit)));
    return questions.map(({ line, paths }) =>
      paths.map((path) => {
        const changers = byPath.get(path);
        return changers?.size ? line.commits.filter((commit) => changers.has(commit)).reverse() : [];
      }),
    );
  });
}

export function mergeFinder({ backend, objects, graph, changed, mergeBase }: Sources): GitReader['mergedInto'] {
  const lineOf = memoize(
    (base: Vertex, target: Vertex) => lineSince(graph, base, target),
    (base, target) => `${base.index} ${target.index}`,
  );
  const changersOf = changeFinder(changed);
  const takerOf = fileTaker(backend, objects);

  /** A rebase keeps each commit's author date and subject. The copy may have come in behind a merge commit. */
  async function methodOf(own: readonly Vertex[], takers: ReadonlySet<Vertex>): Promise<MergeMethod> {
    const identities = (commits: readonly Vertex[]) =>
      Promise.all(commits.map(({ sha }) => objects.commit(sha).then((it) => `${it.authorDate} ${it.subject}`)));
    const plain = own.filter((commit) => commit.parents.length === 1);
    const copies = [...takers].flatMap((commit) => [commit, ...commit.parents.slice(1)]);
    const [ours, theirs] = await Promise.all([identities(plain.slice(-1)), identities(copies)]);
    return theirs.some((identity) => ours.includes(identity)) ? 'rebase' : 'squash';
  }

  /** Looks for the work in the target's own commits. It goes from what is cheapest to refute to what is dearest. */
  async function findCopy(base: Vertex, tip: Vertex, line: Line, paths: string[]): Promise<MergeMethod | null> {
    const changers = await changersOf({ line, paths });
    if (changers.some((commits) => commits.length === 0)) return null;

    const own = await range(graph, [tip.sha], [base.sha]);
    const ownPaths = (await pathsOfCommits(own, changed)).map((some) => new Set(some));
    const workOn = (path: string, candidates: Vertex[] = []) => {
      const drafts = own.filter((_, at) => ownPaths[at]?.has(path));
      return { path, base, tip, drafts, candidates };
    };
    const takers = new Set<Vertex>();
    const files = paths.map((path, at) => workOn(path, changers[at]));
    for (const file of files.sort((a, b) => a.candidates.length - b.candidates.length)) {
      const taker = await takerOf(file);
      if (!taker) return null;
      takers.add(taker);
    }

    // The branch may have undone a change to a file after the target took that change in.
    const net = new Set(paths);
    const undone = [...new Set(ownPaths.flatMap((some) => [...some]))].filter((path) => !net.has(path));
    for (const [at, commits] of (await changersOf({ line, paths: undone })).entries()) {
      const first = commits.findIndex((commit) => takers.has(commit));
      if (first >= 0 && !(await takerOf(workOn(undone[at] ?? '', commits.slice(first))))) return null;
    }
    return methodOf(own, takers);
  }

  async function mergedInto(tipId: string, targetId: string): Promise<MergeMethod | null> {
    const baseId = await mergeBase(tipId, targetId);
    if (baseId === null) return null;
    const [base, tip, target] = await Promise.all([graph.get(baseId), graph.get(tipId), graph.get(targetId)]);
    if (base === tip) return (await lineOf(base, target)).endsAtBase ? null : 'merge';
    const [paths = []] = await changed([[base.tree, tip.tree]], () => true);
    if (paths.length > 0) return findCopy(base, tip, await lineOf(base, target), paths);
    // A branch that has merged the target back in, and is now no different from it, is judged by what it was before.
    const [before, mergedIn] = tip.parents;
    return before && mergedIn ? mergedInto(before.sha, targetId) : null;
  }

  return (tip, target) =>
    mergedInto(tip, target).catch((error: unknown) => {
      if (codeOf(error) === 'missing-object') return null;
      throw error;
    });
}
