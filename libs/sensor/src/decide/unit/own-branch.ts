import type { BranchFacts } from '../../model/facts.js';
import { present } from '../../util/collections.js';

export const isDirty = ({ worktree }: BranchFacts): boolean => (worktree?.dirty.length ?? 0) > 0;

export const isLocked = ({ lock }: BranchFacts): boolean => lock !== null && !lock.holderGone;

/** The default branch took in all of its work, and nobody is at it. It says nothing about its unit. */
export const isLeftover = (branch: BranchFacts): boolean => branch.takenIn && !isDirty(branch) && !isLocked(branch);

/** A branch that is not checked out and has no commit of its own is just an older copy of the default branch. */
export const holdsWork = ({ worktree, commits }: BranchFacts): boolean => worktree !== null || commits.length > 0;

/** Of a unit's branches, the one that it is read on. */
export function chooseBranch(
  branches: readonly BranchFacts[],
  usualName: string,
  openHeads: ReadonlySet<string | null>,
): BranchFacts | null {
  const live = branches.filter((branch) => !isLeftover(branch));
  if (live.length < 2) return live[0] ?? null;
  const hasWork = (branch: BranchFacts) => branch.commits.length > 0 || isDirty(branch);
  const preferences: ((branch: BranchFacts) => unknown)[] = [
    ({ isDefault }) => !isDefault,
    hasWork,
    ({ worktree }) => worktree?.current,
    ({ worktree }) => worktree,
    ({ name }) => openHeads.has(name),
    ({ name }) => name === usualName,
    ({ local }) => local,
  ];
  const best = preferences.reduce((left, test) => (left.some(test) ? left.filter(test) : left), live);
  return best.find(present) ?? null;
}
