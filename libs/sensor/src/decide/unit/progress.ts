// How far a unit has come, whatever the other units say.
import type { UnitState } from '../../model/assessment.js';
import type { Facts, UnitFacts } from '../../model/facts.js';
import { isWorkPath } from '../../model/paths.js';
import { isBegun } from '../../model/unit.js';
import { isMerged, judgeMerge, type MergeContext } from './merge-state.js';
import { isDirty, isLeftover } from './own-branch.js';

const DAY_MS = 86_400_000;

/** Whatever its status says, a unit is taken once its branch has ticked a task, or has work and an open pull request. */
function isTaken({ ticked, branch }: UnitFacts, pr: UnitState['pr'], facts: Facts): boolean {
  if (ticked) return true;
  if (pr?.pull?.state !== 'open' || !branch) return false;
  return branch.commits.some(({ paths }) => paths.some((path) => isWorkPath(facts, path)));
}

/** Age is measured against the default branch's tip, so that the answer needs no clock. */
function isDormant({ branches, changedAt }: UnitFacts, { dialect, conventions, git }: Facts): boolean {
  const now = git.defaultBranch?.date;
  if (dialect.process || !now || branches.some(isDirty)) return false;
  const isOld = (date: string | null) =>
    date !== null && Date.parse(now) - Date.parse(date) > conventions.dormantAfterDays * DAY_MS;
  const live = branches.filter((branch) => !isLeftover(branch));
  // A branch with no commit of its own can show that someone has just begun, but not that the work has stopped.
  const stopped = live.some(({ commits }) => commits.length > 0) || isOld(changedAt);
  return stopped && live.every(({ date }) => isOld(date));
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
