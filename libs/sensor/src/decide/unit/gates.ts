// Whether a unit has come as far as a goal.
import type { AssessedUnit, Assessment } from '../../model/assessment.js';
import { some } from '../../util/words.js';

/** `in-head` means merged, and held by the checked-out commit: the gate for a deploy. */
export type GateGoal = 'startable' | 'merge-ready' | 'merged' | 'in-head';

type Obstacle = (unit: AssessedUnit, assessment: Assessment) => string | null;

const waitsFor = ({ edges }: AssessedUnit) => (edges.unmet.length > 0 ? `it waits for ${some(edges.unmet, 5)}` : null);

const nextStep = ({ step, command }: AssessedUnit) => `it ${step.why}${command ? ` (${command.text})` : ''}`;

const heldBy = (unit: AssessedUnit) =>
  waitsFor(unit) ??
  unit.blockers[0]?.detail ??
  (unit.busy || (unit.crash && !(unit.inFlight && unit.command)) ? `it ${unit.why}` : nextStep(unit));

const whyNotStartable: Obstacle = (unit) => {
  if (unit.turn === 'startable') return null;
  if (unit.inFlight) return `it is already in flight: ${nextStep(unit)}`;
  return unit.merged ? nextStep(unit) : heldBy(unit);
};

const whyNotMerged: Obstacle = (unit, { facts: { git } }) => {
  if (unit.merged) return null;
  const remedy = 'This checkout has no default branch to tell by: fetch it (in GitHub Actions, set fetch-depth: 0)';
  return git.defaultBranch === null && git.shallow ? `${nextStep(unit)}. ${remedy}` : nextStep(unit);
};

const whyNotInHead: Obstacle = (unit, assessment) => {
  if (!unit.merged) return whyNotMerged(unit, assessment);
  const { landing, finishedInHead, onDefault } = unit.facts;
  // A commit that holds the merge may also hold its revert, so the plan counts where it can show the unit finished.
  const byMerge = landing?.inHead === true && (onDefault?.proves !== 'merged' || landing.isHead);
  if (byMerge || (finishedInHead && !landing?.headIsEarlier)) return null;
  const deepen = assessment.facts.git.shallow ? ', or fetch more history (git fetch --unshallow)' : '';
  return `it is merged, but the checked-out commit does not hold it. Check out a commit that does${deepen}`;
};

const OBSTACLES: Record<GateGoal, Obstacle> = {
  startable: whyNotStartable,
  'merge-ready': (unit) => (unit.merged || unit.mergeReady ? null : heldBy(unit)),
  merged: whyNotMerged,
  'in-head': whyNotInHead,
};

export const GATE_GOALS = Object.keys(OBSTACLES) as GateGoal[];

/** Why a unit has not reached a goal; null when it has. A merged unit is past `merge-ready`. */
export function obstacleTo(goal: GateGoal, unit: AssessedUnit, assessment: Assessment): string | null {
  // A gate never opens on a partial reading. The setup only governs starting.
  const setup = goal === 'startable' ? null : assessment.facts.setup?.obstacle?.id;
  const blocker = assessment.blockers.find(({ scope, id }) => scope === 'run' && id !== setup);
  return blocker ? `the run is blocked: ${blocker.detail}` : OBSTACLES[goal](unit, assessment);
}
