// Which units a branch belongs to when its name does not tell: those that it advances.
import type { BranchState } from '../../model/branch.js';
import { countTasks, isBegun, statusRank, type Unit } from '../../model/unit.js';
import { groupBy } from '../../util/collections.js';
import { pairUnits } from '../copies/pair-units.js';

/** A unit before and after the work of one branch. */
export interface Change {
  /** Null when the branch creates it. */
  before: Unit | null;
  after: Unit;
}

export const hasTicked = ({ before, after }: Change): boolean =>
  countTasks(after).done > (before ? countTasks(before).done : 0);

const isRaised = ({ before, after }: Change) =>
  before === null ||
  statusRank(after.status) > statusRank(before.status) ||
  (after.proves === 'merged' && before.proves !== 'merged');

/** An agent asks for help by parking its unit in a status file. */
const asksForHelp = ({ before, after }: Change) =>
  after.shelved === 'parked' && after.statusFile !== undefined && before?.shelved !== 'parked';

export const isAdvance = (change: Change): boolean => isRaised(change) || hasTicked(change) || asksForHelp(change);

export const begins = (change: Change): boolean =>
  hasTicked(change) || (isRaised(change) && isBegun(change.after.status));

/** A branch that only creates or plans several units belongs to none of them. */
export function ownedByEvidence<C extends Change>(advances: readonly C[], { isDefault }: BranchState): readonly C[] {
  if (advances.length === 1) return advances;
  // A plan that is not yet committed creates all of its units, and most of them are for other branches to build.
  if (isDefault) return advances.filter(begins);
  // The units that it creates exist nowhere else, and the units that it begins may depend on them.
  return advances.some(begins) ? advances.filter((change) => begins(change) || change.before === null) : [];
}

export interface Neighbour {
  branch: BranchState;
  /** The units that its name gives it. `former` is one that is no longer listed. */
  named: readonly Unit[] | 'former';
}

export type InheritedCommits = (branch: BranchState, advanced: readonly Unit[]) => Set<string>;

/**
 * Finds the commits that a branch has from another branch that it is stacked on. If two branches share commits and one
 * is named for a unit that those commits advance, the commits are that branch's work.
 */
export function inheritedCommits(neighbours: readonly Neighbour[]): InheritedCommits {
  const holders = groupBy(
    neighbours.flatMap((neighbour) => neighbour.branch.commits.map(({ sha }) => ({ sha, ...neighbour }))),
    ({ sha }) => sha,
  );
  return (branch, advanced) => {
    const own = new Set(branch.commits.map(({ sha }) => sha));
    const holdingOurTip = new Set(holders.get(branch.tip ?? '')?.map((holder) => holder.branch));
    function isBelow({ branch: other, named }: Neighbour): boolean {
      const sameTip = other.tip === branch.tip;
      if (named.length === 0) return !sameTip && own.has(other.tip ?? '');
      return (sameTip || !holdingOurTip.has(other)) && (named === 'former' || pairUnits(named, advanced).size > 0);
    }
    const isInherited = (sha: string) =>
      holders.get(sha)?.some((holder) => holder.branch !== branch && isBelow(holder));
    return new Set([...own].filter(isInherited));
  };
}
