import type { Backend, TreeChange, TreePair } from '../backend.js';
import { emptyTree } from '../object-format.js';
import { joinPath } from '../paths.js';
import type { Vertex } from './graph.js';

/** For each pair of root trees, the files that differ. It looks only into the folders that `enters` accepts. */
export type ChangedPaths = (pairs: readonly TreePair[], enters: (dir: string) => boolean) => Promise<string[][]>;

/** The trees of a commit's parent and of the commit. A first commit is compared with nothing. */
export const treesOf = (vertex: Vertex, parent: Vertex | undefined): TreePair => [
  parent?.tree ?? emptyTree(vertex.tree),
  vertex.tree,
];

/** Goes down one level at a time, so no comparison depends on the paths asked about, and later walks reuse them all. */
export function changedPaths(backend: Backend): ChangedPaths {
  // By the newer tree, which nearly always has one older partner: that spares building a key from the two.
  const known = new Map<string, { from: string; changes: TreeChange[] }>();

  async function compare(pairs: readonly TreePair[]): Promise<TreeChange[][]> {
    const unknown: TreePair[] = [];
    const recalled = pairs.map((pair) => {
      if (pair[0] === pair[1]) return [];
      const earlier = known.get(pair[1]);
      if (earlier?.from === pair[0]) return earlier.changes;
      unknown.push(pair);
      return null;
    });
    const fresh = unknown.length > 0 ? await backend.compareTrees(unknown) : [];
    unknown.forEach(([from, to], index) => known.set(to, { from, changes: fresh[index] ?? [] }));
    let next = 0;
    return recalled.map((changes) => changes ?? fresh[next++] ?? []);
  }

  return async (pairs, enters) => {
    let level = pairs.map((trees) => ({ trees, dir: '', paths: [] as string[] }));
    const results = level.map((item) => item.paths);
    while (level.length > 0) {
      const changes = await compare(level.map((item) => item.trees));
      const deeper: typeof level = [];
      level.forEach(({ dir, paths }, index) => {
        for (const { name, subtrees } of changes[index] ?? []) {
          const path = joinPath(dir, name);
          if (!subtrees) paths.push(path);
          else if (enters(path)) deeper.push({ trees: subtrees, dir: path, paths });
        }
      });
      level = deeper;
    }
    return results;
  };
}
