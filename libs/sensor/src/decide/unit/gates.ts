// Whether a unit has come as far as each goal.
import type { GateGoal, RunHold } from '../../model/assessment.js';
import type { Facts } from '../../model/facts.js';
import type { RunState } from '../holds/run-holds.js';
import type { DecidedUnit } from '../subject.js';

type Obstacle = (unit: DecidedUnit, facts: Facts) => string | null;

const nextStep = ({ step, command }: DecidedUnit) => `it ${step.why}${command ? ` (${command.text})` : ''}`;

/** Its first hold, or else what it has to do next. */
function heldBy(unit: DecidedUnit): string {
  const [hold] = [...unit.verdict.holds, ...unit.verdict.laterHolds].filter(
    ({ code }) => code !== 'run-blocked' && (code !== 'awaiting-merge' || !unit.stack),
  );
  if (!hold) return nextStep(unit);
  return hold.blocker?.detail ?? `it ${hold.message}${hold.remedy === null ? '' : `: ${hold.remedy}`}`;
}

const whyNotStartable: Obstacle = (unit) => {
  if (unit.verdict.offered === 'startable') return null;
  if (unit.inFlight) return `it is already in flight: ${nextStep(unit)}`;
  if (unit.verdict.offered === 'resume') return `it ${unit.verdict.why}`;
  return unit.merged ? nextStep(unit) : heldBy(unit);
};

const whyNotMerged: Obstacle = (unit, { git }) => {
  if (unit.merged) return null;
  const remedy = 'This checkout has no default branch to tell by: fetch it (in GitHub Actions, set fetch-depth: 0)';
  return git.defaultBranch === null && git.shallow ? `${nextStep(unit)}. ${remedy}` : nextStep(unit);
};

const whyNotInHead: Obstacle = (unit, facts) => {
  if (!unit.merged) return whyNotMerged(unit, facts);
  const {
    pulls: { landing },
    history,
    onDefault,
  } = unit;
  // A commit that contains the merge may also contain its revert, so the plan counts where it can show the unit finished.
  const byMerge = landing?.inHead === true && (onDefault?.proves !== 'merged' || landing.isHead);
  if (byMerge || (history.finishedInHead && !landing?.headIsEarlier)) return null;
  const deepen = facts.git.shallow ? ', or fetch more history (git fetch --unshallow)' : '';
  return `it is merged, but the checked-out commit does not hold it. Check out a commit that does${deepen}`;
};

/** A merged unit is past `merge-ready`. */
const whyNotMergeReady: Obstacle = (unit) => (unit.merged || unit.verdict.mergeReady ? null : heldBy(unit));

/** Why a unit has not reached each goal; null where it has. */
export function gatesOf(unit: DecidedUnit, { facts, holds }: RunState): Record<GateGoal, string | null> {
  const reasonOf = (hold: RunHold | undefined) => hold && `the run is blocked: ${hold.message}`;
  // No gate opens on a partial reading. A hold that an agent can lift only keeps units from starting.
  const partial =
    reasonOf(holds.find(({ command }) => command === null)) ??
    (unit.plan.problem && `its plan cannot be read: ${unit.plan.problem.message}`);
  return {
    startable: reasonOf(holds[0]) ?? whyNotStartable(unit, facts),
    'merge-ready': partial ?? whyNotMergeReady(unit, facts),
    merged: partial ?? whyNotMerged(unit, facts),
    'in-head': partial ?? whyNotInHead(unit, facts),
  };
}
