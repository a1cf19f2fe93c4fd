import { isDirty, isLeftover, type BranchFacts, type BranchState } from '../../model/branch.js';

/** How far a branch must lag behind another of its unit to count as an attempt that was given up. */
const GIVEN_UP_MS = 30 * 86_400_000;

/** We skip a branch if another builds on it, or is 30 days newer. */
const isOvertakenBy = (other: BranchState, { tip, date }: BranchState) =>
  (other.tip !== tip && other.commits.some(({ sha }) => sha === tip)) ||
  (other.commits.length > 0 && Date.parse(other.date ?? '') - Date.parse(date ?? '') > GIVEN_UP_MS);

/** Of a unit's branches, the one that it is read on. @param openHeads The head branches of open pull requests. */
export function chooseBranch(
  branches: readonly BranchFacts[],
  usualName: string,
  openHeads: ReadonlySet<string | null>,
): BranchFacts | null {
  const live = branches.filter((branch) => !isLeftover(branch));
  const preferences: ((branch: BranchFacts) => unknown)[] = [
    ({ isDefault }) => !isDefault,
    (branch) => branch.commits.length > 0 || isDirty(branch),
    ({ worktree }) => worktree?.current,
    ({ worktree }) => worktree,
    ({ name }) => openHeads.has(name),
    (branch) => !live.some((other) => isOvertakenBy(other, branch)),
    ({ name }) => name === usualName,
    ({ local }) => local,
  ];
  return preferences.reduce((left, test) => (left.some(test) ? left.filter(test) : left), live)[0] ?? null;
}
