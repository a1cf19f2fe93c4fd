import type { BranchFacts } from '../../model/facts.js';
import { present } from '../../util/collections.js';

export const isDirty = ({ worktree }: BranchFacts): boolean => (worktree?.dirty.length ?? 0) > 0;

export const isLocked = ({ lock }: BranchFacts): boolean => lock !== null && !lock.holderGone;

/** The default branch took in all of its work, and nobody is at it. It says nothing about its unit. */
export const isLeftover = (branch: BranchFacts): boolean => branch.takenIn && !isDirty(branch) && !isLocked(branch);

/** A branch that is not checked out and has no commit of its own is just an older copy of the default branch. */
export const holdsWork = ({ worktree, commits }: BranchFacts): boolean => worktree !== null || commits.length > 0;

/** How far a branch must lag behind another of its unit to count as an attempt that was given up. */
const GIVEN_UP_MS = 30 * 86_400_000;

/** Whether another branch goes on from this one, or was worked on long after it. */
const isOvertakenBy = (other: BranchFacts, { tip, date }: BranchFacts) =>
  (other.tip !== tip && other.commits.some(({ sha }) => sha === tip)) ||
  (other.commits.length > 0 && Date.parse(other.date ?? '') - Date.parse(date ?? '') > GIVEN_UP_MS);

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
    (branch) => !live.some((other) => isOvertakenBy(other, branch)),
    ({ name }) => name === usualName,
    ({ local }) => local,
  ];
  const best = preferences.reduce((left, test) => (left.some(test) ? left.filter(test) : left), live);
  return best.find(present) ?? null;
}
