import { flatten } from '@workflow-status/roadmap-parser';
import { GATE_GOALS, type GateGoal } from '../model/assessment.js';
import type { Reading } from '../model/reading.js';
import { choose } from '../options/settings.js';
import { pickUnit } from './pick-unit.js';
import { blindSpots } from './run.js';

export type { GateGoal };

export interface GateResult {
  unit: string;
  until: GateGoal;
  passed: boolean;
  /** One line, for either outcome. */
  reason: string;
  /** What the answer could not see, such as a forge that was not read. */
  notes: string[];
}

/** Whether a unit has come as far as `until`. A merged unit is past `merge-ready`. @throws OptionError */
export function gate(
  { assessment }: Pick<Reading, 'assessment'>,
  name: string,
  until: GateGoal = 'startable',
): GateResult {
  const goal = choose('--until', until, GATE_GOALS);
  const unit = pickUnit(assessment, name);
  const obstacle = unit.gates[goal];
  const reached = goal === 'in-head' ? 'merged, and in the checked-out commit' : unit.facts.merged ? 'merged' : goal;
  const reason = obstacle === null ? `${unit.id} is ${reached}` : `${unit.id} is not ${goal}: ${obstacle}`;
  return {
    unit: unit.id,
    until: goal,
    passed: obstacle === null,
    reason: flatten(reason),
    notes: blindSpots(assessment, [unit]),
  };
}

/** The reason, then a line for each note. */
export const renderGate = ({ reason, notes }: GateResult): string =>
  [reason, ...notes.map((note) => `Note: ${note}`)].map((line) => `${line}\n`).join('');
