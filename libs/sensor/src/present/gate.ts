import { flatten } from '@workflow-status/roadmap-parser';
import { GATE_GOALS, obstacleTo, type GateGoal } from '../decide/unit/gates.js';
import type { Reading } from '../model/reading.js';
import { choose } from '../options/settings.js';
import { pickUnit } from './pick-unit.js';

export type { GateGoal };

export interface GateResult {
  unit: string;
  until: GateGoal;
  passed: boolean;
  /** One line, for either outcome. */
  reason: string;
}

/** Whether a unit has come as far as `until`. A merged unit is past `merge-ready`. @throws OptionError */
export function gate(
  { assessment }: Pick<Reading, 'assessment'>,
  name: string,
  until: GateGoal = 'startable',
): GateResult {
  const goal = choose('--until', until, GATE_GOALS);
  const unit = pickUnit(assessment, name);
  const obstacle = obstacleTo(goal, unit, assessment);
  const reached = goal === 'in-head' ? 'merged, and in the checked-out commit' : unit.merged ? 'merged' : goal;
  const reason = obstacle === null ? `${unit.id} is ${reached}` : `${unit.id} is not ${goal}: ${obstacle}`;
  return { unit: unit.id, until: goal, passed: obstacle === null, reason: flatten(reason) };
}
