import { treesOf, type ChangedPaths } from './changed-paths.js';
import type { Vertex } from './graph.js';

/** For each commit, the paths from the top that differ from every one of its parents. */
export async function pathsOfCommits(commits: readonly Vertex[], changed: ChangedPaths): Promise<string[][]> {
  const pairs = commits.map((commit) =>
    commit.parents.length > 0 ? commit.parents.map((parent) => treesOf(commit, parent)) : [treesOf(commit, undefined)],
  );
  const differences = await changed(pairs.flat(), () => true);
  let next = 0;
  return pairs.map(({ length }) => {
    const [first = [], ...rest] = differences.slice(next, (next += length));
    const others = rest.map((paths) => new Set(paths));
    return first.filter((path) => others.every((paths) => paths.has(path)));
  });
}
