import type { GitReader, LogEntry } from '@workflow-status/git-reader';
import { memoize } from '../../util/collections.js';
import { commitsByTip } from '../../util/commits.js';

/** Gives the commits that a tip holds and the default branch does not, parents first. */
export type BranchLog = (tip: string) => Promise<LogEntry[]>;

/** Tips that are asked for in one turn of the event loop share one walk of the history. */
export function branchLog(git: GitReader, defaultTips: readonly string[]): BranchLog {
  let batch: { tips: string[]; commitsOf: Promise<(tip: string) => LogEntry[]> } | null = null;

  async function walk(tips: string[]) {
    await new Promise(setImmediate);
    batch = null;
    return commitsByTip(await git.log(tips, defaultTips));
  }

  return memoize(async (tip: string) => {
    if (defaultTips.includes(tip)) return [];
    const tips = batch?.tips ?? [];
    batch ??= { tips, commitsOf: walk(tips) };
    tips.push(tip);
    return (await batch.commitsOf)(tip);
  });
}
