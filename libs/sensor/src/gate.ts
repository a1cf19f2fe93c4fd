import { flatten } from '@workflow-status/roadmap-parser';
import type { Assessment, Unit } from './assessment.js';
import { pickUnit } from './pick-unit.js';
import type { Reading } from './sense.js';
import { choose } from './settings.js';
import { some } from './words.js';

export type GateGoal = 'startable' | 'merge-ready' | 'merged';

export interface GateResult {
  unit: string;
  until: GateGoal;
  passed: boolean;
  /** One line, for either outcome. */
  reason: string;
}

const waitsFor = ({ edges }: Unit) => (edges.unmet.length > 0 ? `it waits for ${some(edges.unmet, 5)}` : null);

const nextStep = ({ step }: Unit) => `it ${step.why}${step.command === null ? '' : ` (${step.command})`}`;

function whyNotStartable(unit: Unit): string | null {
  if (unit.startable) return null;
  if (unit.inFlight) return `it is already in flight: ${nextStep(unit)}`;
  if (unit.merged) return nextStep(unit);
  const interrupted = unit.verdict === 'CLEAN' ? null : `a turn was interrupted on ${unit.facts.branch}`;
  return waitsFor(unit) ?? unit.blockers[0]?.detail ?? interrupted ?? nextStep(unit);
}

/** The audit's marker is not enough while the unit still has a command to run. */
function whyNotMergeReady(unit: Unit): string | null {
  if (unit.merged) return null;
  const ready = unit.audit.mergeReady === true && unit.step.command === null && unit.verdict === 'CLEAN';
  return waitsFor(unit) ?? unit.blockers[0]?.detail ?? (ready ? null : nextStep(unit));
}

const OBSTACLES: Record<GateGoal, (unit: Unit) => string | null> = {
  startable: whyNotStartable,
  'merge-ready': whyNotMergeReady,
  merged: (unit) => (unit.merged ? null : nextStep(unit)),
};

/** A gate never opens on a partial reading. The state ledger only governs starting. */
function whyBlind({ blockers }: Assessment, until: GateGoal): string | null {
  const blocker = blockers.find(
    ({ scope, id }) => scope === 'run' && (until === 'startable' || id !== 'repository-state'),
  );
  return blocker ? `the run is blocked: ${blocker.detail}` : null;
}

/** Whether a unit has come as far as `until`. A merged unit is past `merge-ready`. @throws OptionError */
export function gate({ assessment }: Reading, name: string, until: GateGoal = 'startable'): GateResult {
  const goal = choose('--until', until, Object.keys(OBSTACLES) as GateGoal[]);
  const unit = pickUnit(assessment, name);
  const obstacle = whyBlind(assessment, goal) ?? OBSTACLES[goal](unit);
  const reason =
    obstacle === null ? `${unit.id} is ${unit.merged ? 'merged' : goal}` : `${unit.id} is not ${goal}: ${obstacle}`;
  return { unit: unit.id, until: goal, passed: obstacle === null, reason: flatten(reason) };
}
