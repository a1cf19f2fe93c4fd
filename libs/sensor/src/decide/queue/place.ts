// Where a unit's turn is run.
import type { BranchState } from '../../model/branch.js';
import type { Facts, PlanFacts } from '../../model/facts.js';
import type { Workplace } from '../../model/queue.js';
import { branchOfTurn } from '../across/side-by-side.js';
import type { Subject } from '../subject.js';

/** A worktree is read as it stands, so work that someone else has pushed to its branch would be done again. */
function remoteAhead({ remoteRef, remoteTip, unpushed, commits }: BranchState): string | null {
  return remoteTip !== null && unpushed === 0 && !commits.some(({ sha }) => sha === remoteTip) ? remoteRef : null;
}

/** The default branch, unless the unit is only planned in commits of the checkout. */
function startOf({ plan, history }: Subject, defaultRef: string | null): string {
  const [checkout] = plan.branches;
  const plannedHere = checkout?.commits.length && history.plannedInCheckout;
  return (defaultRef && plannedHere ? (checkout.name ?? checkout.tip) : defaultRef) ?? 'HEAD';
}

/** For work that needs no branch. */
export const anywhereIn = ({ folder }: PlanFacts): Workplace => ({
  cwd: folder,
  branch: null,
  worktree: null,
  createFrom: null,
  updateFrom: null,
});

export function placeOf(unit: Subject, { git }: Facts): Workplace {
  const branch = branchOfTurn(unit);
  const defaultRef = git.defaultBranch?.ref ?? null;
  if (!branch) return { ...anywhereIn(unit.plan), branch: unit.newBranch, createFrom: startOf(unit, defaultRef) };
  const { staleNeeds, staleOnBranch } = unit.history;
  const behind = staleOnBranch || staleNeeds.some((need) => !unit.dependencies.unmetUnits.includes(need));
  const updateFrom = behind && !branch.isDefault ? defaultRef : remoteAhead(branch);
  return { ...anywhereIn(unit.plan), branch: branch.name, worktree: branch.worktree?.path ?? null, updateFrom };
}
