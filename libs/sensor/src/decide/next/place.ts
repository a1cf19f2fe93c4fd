// Where a piece of work is to be done.
import type { Assessment, Assignment } from '../../model/assessment.js';
import type { BranchFacts, UnitFacts } from '../../model/facts.js';
import { pick } from '../../util/collections.js';
import { freeBranchName } from '../unit/branch-names.js';

export interface Place {
  branch: string | null;
  worktree: string | null;
  createFrom: string | null;
  updateFrom: string | null;
}

/** A worktree is read as it stands, so work that someone else has pushed to its branch would be done again. */
function remoteAhead({ remoteRef, remoteTip, unpushed, commits }: BranchFacts): string | null {
  return remoteTip !== null && unpushed === 0 && !commits.some(({ sha }) => sha === remoteTip) ? remoteRef : null;
}

/** No two new branches get the same name. */
export function placeOf({ facts: { git, conventions }, units }: Assessment): (work: Assignment) => Place {
  const taken = new Set(git.branches.map(({ name }) => name));
  const trunk = git.defaultBranch?.ref ?? null;
  const [checkout] = git.branches;
  /** The default branch, unless the unit is only planned in commits of the checkout. */
  function startOf({ unit, onDefault }: UnitFacts): string {
    const plannedHere = checkout?.commits.length && onDefault?.statusReason !== unit.statusReason;
    return (trunk && plannedHere ? (checkout.name ?? checkout.tip) : trunk) ?? 'HEAD';
  }
  return ({ unit, branch }) => {
    if (!unit) return { branch: null, worktree: null, createFrom: null, updateFrom: null };
    if (!branch) {
      const name = freeBranchName(unit.unit, conventions, taken);
      taken.add(name);
      return { branch: name, worktree: null, createFrom: startOf(unit.facts), updateFrom: null };
    }
    const { staleNeeds, staleOnBranch } = unit.facts;
    const behind = staleOnBranch || pick(units, staleNeeds).some((need) => !unit.edges.unmetUnits.includes(need.index));
    const updateFrom = behind && !branch.isDefault ? trunk : remoteAhead(branch);
    return { branch: branch.name, worktree: branch.worktree?.path ?? null, createFrom: null, updateFrom };
  };
}
