import type { FileComparison, TreePair } from '../backend.js';
import { addedLinesIn } from '../patch.js';
import type { FileChange } from '../types.js';
import type { Diff, DiffOptions, Opened } from './api.js';

async function diffTrees({ git, repo }: Opened, [from, to]: TreePair, options: DiffOptions): Promise<Diff> {
  const [older, newer] = await Promise.all([git.Tree.lookup(repo, from), git.Tree.lookup(repo, to)]);
  const ignoreSubmodules = git.Submodule.IGNORE.NONE;
  return git.Diff.treeToTree(repo, older, newer, { contextLines: 0, ignoreSubmodules, ...options });
}

export async function countLines(opened: Opened, trees: TreePair): Promise<FileChange[]> {
  const lines = new Map<string, number>();
  // A file that became a symbolic link has two patches: one deletes and one adds.
  for (const patch of await (await diffTrees(opened, trees, {})).patches()) {
    const [path, stats] = [patch.newFile().path(), patch.lineStats()];
    lines.set(path, (lines.get(path) ?? 0) + stats.total_additions + stats.total_deletions);
  }
  return [...lines].map(([path, lines]) => ({ path, lines }));
}

export async function addedLines(opened: Opened, file: FileComparison): Promise<string[]> {
  const { OPTION, FORMAT } = opened.git.Diff;
  const flags = OPTION.DISABLE_PATHSPEC_MATCH | OPTION.FORCE_TEXT | OPTION.INDENT_HEURISTIC;
  const diff = await diffTrees(opened, file.trees, { flags, pathspec: [file.path], idAbbrev: file.blobs.to.length });
  return addedLinesIn(await diff.toBuf(FORMAT.PATCH))(file);
}
