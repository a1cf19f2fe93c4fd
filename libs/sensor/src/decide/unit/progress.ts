// How far a unit has come, whatever the other units say.
import type { UnitState } from '../../model/assessment.js';
import type { Facts, UnitFacts } from '../../model/facts.js';
import { isWorkPath } from '../../model/paths.js';
import { isBegun } from '../../model/unit.js';
import { isMerged, judgeMerge, type MergeContext } from './merge-state.js';
import { isDirty } from './own-branch.js';

const DAY_MS = 86_400_000;

/** Whatever its status says, a unit is taken once its branch has ticked a task, or has work and an open pull request. */
function isTaken({ ticked, branch }: UnitFacts, pr: UnitState['pr'], facts: Facts): boolean {
  if (ticked) return true;
  if (pr?.pull?.state !== 'open' || !branch) return false;
  return branch.commits.some(({ paths }) => paths.some((path) => isWorkPath(facts, path)));
}

/** Age is measured against the default branch's tip, so that the answer needs no clock. */
function isDormant({ branch, changedAt }: UnitFacts, { dialect, conventions, git }: Facts): boolean {
  const last = branch ? branch.date : changedAt;
  const now = git.defaultBranch?.date;
  if (dialect.process || !last || !now || (branch && isDirty(branch))) return false;
  return Date.parse(now) - Date.parse(last) > conventions.dormantAfterDays * DAY_MS;
}

export function progressOf(unitFacts: UnitFacts, facts: Facts, context: MergeContext): UnitState {
  const { unit } = unitFacts;
  const { merge, pr, rejectedPulls, stranded } = judgeMerge(unitFacts, context);
  const merged = isMerged(merge);
  const inFlight = !merged && !unit.shelved && (isBegun(unit.status) || isTaken(unitFacts, pr, facts));
  return {
    id: unit.id,
    unit,
    facts: unitFacts,
    status: unit.status,
    merge,
    merged,
    pr,
    rejectedPulls,
    stranded,
    carrier: unit.carriedBy && facts.units.some((other) => other.unit.id === unit.carriedBy) ? unit.carriedBy : null,
    inFlight,
    lacksPull: facts.forge.kind === 'read' && !pr,
    // A proposal that only an old branch has is as stale as old work.
    dormant: (inFlight || (!merged && !unitFacts.onDefault)) && isDormant(unitFacts, facts),
  };
}
