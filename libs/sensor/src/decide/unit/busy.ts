// Where an agent is at work. What it leaves half done there is no crash.
import { sanitize } from '@workflow-status/roadmap-parser';
import type { BusyEntry, JudgedUnit } from '../../model/assessment.js';
import type { BranchFacts, Facts } from '../../model/facts.js';
import { once } from '../../util/collections.js';
import { branchNamer } from './branch-names.js';
import { isLocked } from './own-branch.js';
import { unitsNamed } from './unit-names.js';

export interface BusyPlaces {
  entries: BusyEntry[];
  branches: Set<BranchFacts>;
  /** Names that match no unit, branch or issue. */
  unknown: string[];
}

const issueIn = (name: string) => /^#0*(\d+)$/.exec(name)?.[1];

/** Its entry may be that of the fix which the agent has just registered for it. */
export const isIssueBusy = ({ busyNames }: Facts, issue: number): boolean =>
  busyNames.some((name) => issueIn(name) === String(issue));

const NAMED = 'named by --busy';

/** An asker is not kept from its own worktree by its own lock. */
function lockedBy(branch: BranchFacts): string | null {
  if (!isLocked(branch) || branch.worktree?.current) return null;
  return branch.lock?.reason ? `locked: ${sanitize(branch.lock.reason)}` : 'locked';
}

export function findBusy(
  facts: Facts,
  units: readonly JudgedUnit[],
  unitsOn: (branch: BranchFacts) => readonly JudgedUnit[],
): BusyPlaces {
  const { git, busyNames } = facts;
  const byUnit = new Map<JudgedUnit, BusyEntry>();
  const others: BusyEntry[] = [];
  const branches = new Set<BranchFacts>();
  const unknown: string[] = [];
  function markUnit(unit: JudgedUnit, branch: BranchFacts | null, why: string): void {
    if (!byUnit.has(unit)) byUnit.set(unit, { unit: unit.id, index: unit.index, branch: branch?.name ?? null, why });
  }
  function markBranch(branch: BranchFacts, why: string): void {
    if (branches.has(branch)) return;
    branches.add(branch);
    for (const unit of unitsOn(branch)) markUnit(unit, branch, why);
    if (unitsOn(branch).length === 0) others.push({ unit: null, index: null, branch: branch.name, why });
  }
  const namer = once(() =>
    branchNamer(
      facts,
      units.map(({ unit }) => unit),
    ),
  );
  /** A driver may name a branch that it has handed out before the agent has created it. */
  function unitsMeant(name: string): readonly JudgedUnit[] {
    const named = unitsNamed(units, name);
    const match = named.length > 0 ? null : namer()(name);
    return match ? units.filter(({ unit }) => unit === match.unit) : named;
  }

  for (const branch of git.branches) {
    const why = lockedBy(branch);
    if (why !== null) markBranch(branch, why);
  }
  for (const name of new Set(busyNames)) {
    const branch = git.branches.find((candidate) => candidate.name === name);
    const named = branch ? [] : unitsMeant(name);
    if (branch) markBranch(branch, NAMED);
    for (const unit of named) {
      markUnit(unit, unit.facts.branch, NAMED);
      for (const own of unit.facts.branches) markBranch(own, NAMED);
    }
    if (branch || named.length > 0) continue;
    const issue = issueIn(name);
    others.push({ unit: issue ? `#${issue}` : null, index: null, branch: issue ? null : sanitize(name), why: NAMED });
    if (!issue) unknown.push(sanitize(name));
  }
  const ofUnits = [...byUnit.values()].sort((a, b) => (a.index ?? 0) - (b.index ?? 0));
  return { entries: [...ofUnits, ...others], branches, unknown };
}
