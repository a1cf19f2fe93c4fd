import type { Blocker } from '@workflow-status/envelope-schema';
import { actionOf, type Action, type Step, type Work } from '../../model/action.js';
import type { Edges, JudgedUnit, UnitState } from '../../model/assessment.js';
import type { Facts } from '../../model/facts.js';
import { noDetails } from '../../model/process.js';
import { once } from '../../util/collections.js';
import { spell } from './spell.js';
import { stepOf } from './step.js';

const actionFor = ({ id, pr }: UnitState, step: Step): Action | null =>
  step.verb === undefined ? null : actionOf(step.verb, { unit: id, phase: step.phase, pr: pr?.number });

export interface Surroundings {
  index: number;
  edges: Edges;
  faults: Blocker[];
  /** Other things that stop it. */
  blockers: Blocker[];
}

/** Everything about one unit that does not depend on the state of a work tree. */
export function judgeUnit(
  state: UnitState,
  { index, edges, faults, blockers }: Surroundings,
  facts: Facts,
): JudgedUnit {
  const { id, unit, merged, inFlight } = state;
  const commandFor = ({ verb }: Pick<Work, 'verb'>) => spell(actionOf(verb, { unit: id }), state, facts)?.text ?? null;
  const advice = facts.dialect.process?.advise(state, { facts, commandFor }) ?? null;
  const step = stepOf(state, facts, advice);
  const stopped = step.verb === undefined && step.blocker;
  const own: Blocker[] = stopped ? [{ kind: stopped.kind, id, scope: 'unit', detail: stopped.detail }] : [];
  // Work that has begun may go on under a shared number.
  const goesOn = inFlight && edges.unmet.length === 0;
  const faulty = !merged && (unit.defect !== null || (faults.length > 0 && !goesOn));
  // A faulty row's number may not even be its own.
  const stepAction = faulty && !inFlight ? null : actionFor(state, step);
  const stepCommand = stepAction && spell(stepAction, state, facts);
  const outcome = { command: stepCommand?.text ?? null, held: faulty || edges.unmet.length > 0 };
  const judgement = {
    index,
    edges,
    faults,
    faulty,
    gated: advice?.gated ?? false,
    step,
    stepAction,
    stepCommand,
    blockers: [...faults, ...own, ...(advice?.blockers ?? []), ...blockers],
    diagnostics: advice?.diagnostics ?? [],
    details: once(() => advice?.details(outcome) ?? noDetails()),
  };
  // Several times faster than a spread, and this runs for every unit.
  return Object.assign(judgement, state);
}
