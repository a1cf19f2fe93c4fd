// The default branch's latest commits. Only so many are read, so a poll costs the same however long the history is.
import type { Commit, RecentCommit } from '@workflow-status/git-reader';
import type { History } from '../../model/readers.js';

export const RECENT_COMMITS = 2000;

/** Newest first, each merge followed by the commits that it brought in. */
export const recentCommits = async (repo: History | null): Promise<RecentCommit[]> =>
  repo?.recentCommits(RECENT_COMMITS) ?? [];

/** The commits that were made on the default branch itself, or that merged something into it. */
export const firstParents = (commits: readonly RecentCommit[]): RecentCommit[] =>
  commits.filter(({ sha, landedIn }) => sha === landedIn);

/** What the message of a revert names: commits as `git revert` writes them, and pull requests as GitHub's button does. */
export function revertedBy({ message }: Commit): string[] {
  const mentions = message.matchAll(/^(?:This reverts commit ([0-9a-f]{40,64})|Reverts [\w./-]*(#\d+))/gm);
  return [...mentions].flatMap(([, sha, pull]) => sha ?? pull ?? []);
}

/** For each commit, or pull request as `#7`, that stands reverted, the commit that reverted it. */
export function standingReverts(commits: readonly RecentCommit[]): Map<string, RecentCommit> {
  const reverts = new Map<string, RecentCommit>();
  for (const commit of commits) {
    // A revert that was itself reverted undoes nothing.
    if (reverts.has(commit.sha) || reverts.has(commit.landedIn)) continue;
    for (const name of revertedBy(commit)) if (!reverts.has(name)) reverts.set(name, commit);
  }
  return reverts;
}
