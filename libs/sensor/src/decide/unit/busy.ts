// Where an agent is at work. What it leaves half done there is no crash.
import { sanitize } from '@workflow-status/roadmap-parser';
import { isLocked, type BranchState } from '../../model/branch.js';
import type { Facts } from '../../model/facts.js';
import type { BusyEntry } from '../../model/queue.js';
import type { UnitRef } from '../../model/unit-facts.js';
import type { JudgedUnit } from '../subject.js';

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

export function findBusy(
  { plans, busyNames }: Facts,
  units: readonly JudgedUnit[],
  unitsOn: (branch: BranchState) => readonly JudgedUnit[],
): BusyPlaces {
  const all = plans[0].branches;
  const byUnit = new Map<UnitRef, BusyEntry>();
  const others: BusyEntry[] = [];
  const branches = new Set<string>();
  const unknown: string[] = [];

  function markUnit({ id, ref }: JudgedUnit, branch: BranchState | null, why: string): void {
    if (!byUnit.has(ref)) byUnit.set(ref, { unit: id, ref, branch: branch?.name ?? null, why });
  }

  function markBranch(branch: BranchState, why: string): void {
    if (branches.has(branch.id)) return;
    branches.add(branch.id);
    for (const unit of unitsOn(branch)) markUnit(unit, branch, why);
    if (unitsOn(branch).length === 0) others.push({ unit: null, ref: null, branch: branch.name, why });
  }

  for (const branch of all) {
    const why = lockedBy(branch);
    if (why !== null) markBranch(branch, why);
  }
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
