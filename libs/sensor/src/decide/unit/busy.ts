// Where an agent is at work. What it leaves half done there is no crash.
import { sanitize } from '@workflow-status/roadmap-parser';
import { isLocked, type BranchState } from '../../model/branch.js';
import type { Facts } from '../../model/facts.js';
import type { BusyEntry } from '../../model/queue.js';
import type { UnitFacts, UnitRef } from '../../model/unit-facts.js';
import { unitsByBranch } from './judge.js';

export interface BusyPlaces {
  entries: BusyEntry[];
  /** The ids of the busy branches. */
  branches: Set<string>;
  /** Names that match no unit, branch or issue. */
  unknown: string[];
}

const issueIn = (name: string) => /^#0*(\d+)$/.exec(name)?.[1];

/** An issue's entry may be that of the fix which the agent has just registered for it. */
export const isIssueBusy = ({ busyNames }: Facts, issue: number): boolean =>
  busyNames.some((name) => issueIn(name) === String(issue));

const NAMED = 'named by --busy';

/** Ignore the lock on the caller's own worktree. */
function lockedBy(branch: BranchState): string | null {
  if (!isLocked(branch) || branch.worktree?.current) return null;
  return branch.lock?.reason ? `locked: ${sanitize(branch.lock.reason)}` : 'locked';
}

/** Most agents lock nothing. A process in a worktree of no open unit, such as an editor, holds nothing up. */
function occupiedBy({ worktree }: BranchState, units: readonly UnitFacts[]): string | null {
  const occupant = worktree?.occupant;
  return occupant && units.some(({ merged }) => !merged)
    ? `${sanitize(occupant.name)} runs there, pid ${occupant.pid}`
    : null;
}

export function findBusy({ plans, busyNames }: Facts, units: readonly UnitFacts[]): BusyPlaces {
  const unitsOn = unitsByBranch(units);
  const all = plans[0].branches;
  const byUnit = new Map<UnitRef, BusyEntry>();
  const others: BusyEntry[] = [];
  const branches = new Set<string>();
  const unknown: string[] = [];

  function markUnit({ id, ref }: UnitFacts, branch: BranchState | null, why: string): void {
    if (!byUnit.has(ref)) byUnit.set(ref, { unit: id, ref, branch: branch?.name ?? null, why });
  }

  function markBranch(branch: BranchState, why: string): void {
    if (branches.has(branch.id)) return;
    branches.add(branch.id);
    for (const unit of unitsOn(branch)) markUnit(unit, branch, why);
    if (unitsOn(branch).length === 0) others.push({ unit: null, ref: null, branch: branch.name, why });
  }

  for (const branch of all) {
    const why = lockedBy(branch) ?? occupiedBy(branch, unitsOn(branch));
    if (why !== null) markBranch(branch, why);
  }
  for (const unit of units)
    if (unit.unit.claim !== undefined && !unit.merged) markUnit(unit, unit.branch, unit.unit.claim);
  for (const name of new Set(busyNames)) {
    const branch = all.find((candidate) => candidate.name === name);
    const meant = plans.flatMap(({ busyUnits }) => busyUnits[busyNames.indexOf(name)] ?? []);
    const named = branch ? [] : units.filter(({ ref }) => meant.includes(ref));
    if (branch) markBranch(branch, NAMED);
    for (const unit of named) {
      markUnit(unit, unit.branch, NAMED);
      for (const own of unit.branches) markBranch(own, NAMED);
    }
    if (branch || named.length > 0) continue;
    const issue = issueIn(name);
    others.push({ unit: issue ? `#${issue}` : null, ref: null, branch: issue ? null : sanitize(name), why: NAMED });
    if (!issue) unknown.push(sanitize(name));
  }
  return { entries: [...units.flatMap(({ ref }) => byUnit.get(ref) ?? []), ...others], branches, unknown };
}
