import type { CommitPair } from '../backend.js';
import { notFetched } from '../errors.js';
import { unless, type NodeGit } from './api.js';

/** The bits of an index entry's flags that hold its stage, which is 0 unless the path has a conflict. */
const STAGE = 0x3000;

/** One merge at a time, so that none is still writing to `gitDir` when another has failed. */
export async function conflicts(git: NodeGit, gitDir: string, pairs: readonly CommitPair[]): Promise<string[][]> {
  // `openBare` would not read where a shallow history ends.
  const repo = await git.Repository.openExt(gitDir, git.Repository.OPEN_FLAG.OPEN_NO_SEARCH, '');
  const answers: string[][] = [];
  for (const [ours, theirs] of pairs) {
    const index = await unless([git.Error.CODE.ENOTFOUND], git.Merge.commits(repo, ours, theirs));
    if (!index) throw notFetched();
    const entries = index.hasConflicts() ? index.entries() : [];
    answers.push(entries.filter(({ flags }) => flags & STAGE).map(({ path }) => path));
  }
  return answers;
}
