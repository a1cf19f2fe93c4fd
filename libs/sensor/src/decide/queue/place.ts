// Where a unit's turn is run.
import { hasCommit, type BranchState } from '../../model/branch.js';
import type { PlanFacts } from '../../model/facts.js';
import type { Workplace } from '../../model/queue.js';
import { branchOfTurn } from '../across/side-by-side.js';
import type { RunState } from '../holds/run-holds.js';
import type { Subject } from '../subject.js';

/** Without this, work that someone else has pushed to the branch would be done again, or the push would be refused. */
const remoteAhead = (branch: BranchState) =>
  branch.remoteTip !== null && !hasCommit(branch, branch.remoteTip) ? branch.remoteRef : null;

/** The local default branch where it alone has the unit or one of its dependencies as they are. Else its remote. */
function defaultRefFor({ onDefault, dependencies }: Subject, { facts, find }: RunState): string | null {
  const main = facts.git.defaultBranch;
  const localOnly = onDefault?.localOnly || dependencies.needs.some((need) => find(need).onDefault?.localOnly);
  return (localOnly ? main?.name : main?.ref) ?? null;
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
  stackedOn: [],
});

export function placeOf(unit: Subject, run: RunState): Workplace {
  const { plan, history, dependencies, stack, action } = unit;
  const branch = branchOfTurn(unit);
  const defaultRef = defaultRefFor(unit, run);
  const [first = null, second = null] = stack?.missing ?? [];
  if (!branch && unit.reusesBranch) return { ...anywhereIn(plan), branch: unit.newBranch, updateFrom: defaultRef };
  if (!branch)
    return {
      ...anywhereIn(plan),
      branch: unit.newBranch,
      createFrom: first ?? startOf(unit, defaultRef),
      updateFrom: second,
    };

  const here = { ...anywhereIn(plan), branch: branch.name, worktree: branch.worktree?.path ?? null };
  if (branch.worktree?.merging) return here;
  const behind = history.staleOnBranch || history.staleNeeds.some((need) => !dependencies.unmetUnits.includes(need));
  const wanted = action?.verb === 'update' ? action.ref : (first ?? (behind && !branch.isDefault ? defaultRef : null));
  return { ...here, updateFrom: remoteAhead(branch) ?? wanted, stackedOn: history.stackedOn };
}
