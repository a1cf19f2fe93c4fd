import type { Backend } from '../../backend.js';
import { memoize } from '../../batch.js';
import { codeOf } from '../../errors.js';
import { subjectOf } from '../../object-format.js';
import type { Objects } from '../../objects.js';
import { isWithin } from '../../paths.js';
import type { GitReader, MergeMethod } from '../../types.js';
import type { ChangedPaths } from '../changed-paths.js';
import type { Graph, Vertex } from '../graph.js';
import { pathsOfCommits } from '../log.js';
import { range } from '../range.js';
import { Chain } from './chain.js';
import { fileTaker } from './file-taker.js';

interface Sources {
  backend: Backend;
  objects: Objects;
  graph: Graph;
  changed: ChangedPaths;
  mergeBase: GitReader['mergeBase'];
}

/** `ignore` holds files and folders, from the top. */
type MergeFinder = (tip: string, target: string, ignore: readonly string[]) => Promise<MergeMethod | null>;

export function mergeFinder({ backend, objects, graph, changed, mergeBase }: Sources): MergeFinder {
  const chainOf = memoize((target: Vertex) => new Chain(graph, changed, target));
  const takerOf = fileTaker(backend, objects);

  /** A rebase keeps each commit's author date and subject. The copy may have come in behind a merge commit. */
  async function methodOf(own: readonly Vertex[], takers: ReadonlySet<Vertex>): Promise<MergeMethod> {
    const identities = (commits: readonly Vertex[]) =>
      Promise.all(commits.map(({ sha }) => objects.commit(sha).then((it) => `${it.authorDate} ${subjectOf(it)}`)));
    const plain = own.filter((commit) => commit.parents.length === 1);
    const copies = [...takers].flatMap((commit) => [commit, ...commit.parents.slice(1)]);
    const [ours, theirs] = await Promise.all([identities(plain.slice(-1)), identities(copies)]);
    return theirs.some((identity) => ours.includes(identity)) ? 'rebase' : 'squash';
  }

  /** Looks for the work in the target's own commits. It goes from what is cheapest to refute to what is dearest. */
  async function findCopy(
    base: Vertex,
    tip: Vertex,
    chain: Chain,
    changes: string[],
    ignore: readonly string[],
  ): Promise<MergeMethod | null> {
    const counts = (path: string) => !ignore.some((ignored) => isWithin(ignored, path));
    // A branch that changed only ignored files has nothing else to be judged by.
    const paths = changes.some(counts) ? changes.filter(counts) : changes;
    const { depth } = await chain.since(base);
    const changers = await chain.changersOf({ depth, paths });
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
    const net = new Set(changes);
    const undone = [...new Set(ownPaths.flatMap((some) => [...some]))].filter((path) => !net.has(path) && counts(path));
    const undoers = undone.length > 0 ? await chain.changersOf({ depth, paths: undone }) : [];
    for (const [at, commits] of undoers.entries()) {
      const first = commits.findIndex((commit) => takers.has(commit));
      if (first >= 0 && !(await takerOf(workOn(undone[at] ?? '', commits.slice(first))))) return null;
    }
    return methodOf(own, takers);
  }

  async function mergedInto(tipId: string, targetId: string, ignore: readonly string[]): Promise<MergeMethod | null> {
    const baseId = await mergeBase(tipId, targetId);
    if (baseId === null) return null;
    const [base, tip, target] = await Promise.all([graph.get(baseId), graph.get(tipId), graph.get(targetId)]);
    if (base === tip) return (await chainOf(target).since(base)).isOnChain ? null : 'merge';
    const [paths = []] = await changed([[base.tree, tip.tree]], () => true);
    if (paths.length > 0) return findCopy(base, tip, chainOf(target), paths, ignore);
    // A branch that has merged the target back in, and is now no different from it, is judged by what it was before.
    const [before, mergedIn] = tip.parents;
    return before && mergedIn ? mergedInto(before.sha, targetId, ignore) : null;
  }

  return (tip, target, ignore) =>
    mergedInto(tip, target, ignore).catch((error: unknown) => {
      if (codeOf(error) === 'missing-object') return null;
      throw error;
    });
}
