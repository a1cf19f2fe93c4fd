// Holds that come from a unit's next step: it is a wait, it has no command, or a gate stands before it.
import type { Wait } from '../../model/action.js';
import type { Facts } from '../../model/facts.js';
import type { Citation } from '../../model/hold.js';
import type { Subject } from '../subject.js';
import { eligibilityOf } from '../unit/eligibility.js';
import type { HoldRule } from './rule.js';

/** The step of a merged, shelved, defective or carried unit only repeats a hold of its own. */
function waitOf({ step, merged, carrier, unit }: Subject): Wait | null {
  return step.verb !== undefined || merged || unit.shelved || unit.defect || carrier !== null ? null : step;
}

const sourceOf = ({ pr, origins }: Subject): Citation => (pr ? { pr: pr.number, url: pr.url } : origins.status);

export const stepBlocker: HoldRule = (unit) => {
  const wait = waitOf(unit);
  if (!wait?.blocker) return null;
  // What is wrong in the files of a unit that has not begun can wait as long as the unit does.
  const canWait = unit.schedule.waitsFor.length > 0 && !unit.inFlight && !unit.pr;
  const { code, need, why, blocker } = wait;
  return { code, standing: 'needs-input', need: canWait ? null : need, message: why, remedy: blocker.detail, blocker };
};

export const stepWait: HoldRule = (unit) => {
  const wait = waitOf(unit);
  if (!wait || wait.blocker || unit.action) return null;
  const { code, need, why, remedy, checking } = wait;
  return {
    code,
    standing: unit.inFlight ? 'awaiting-merge' : 'needs-input',
    need,
    message: why,
    remedy,
    checking,
    source: sourceOf(unit),
  };
};

export const noCommand: HoldRule = ({ action, command, step }) =>
  action && !command ? { code: 'no-command', standing: 'needs-input', need: action.verb, message: step.why } : null;

/** The unit's action is the review that this gate asks for. */
export const receiptGate: HoldRule = ({ reviews, origins }) =>
  reviews?.gate
    ? {
        code: 'receipt',
        later: true,
        message: 'must pass a review before it is built',
        source: origins.tasks,
        blocker: { kind: 'gate', detail: reviews.gate },
      }
    : null;

export function reviewKitFailure({ reviewKit: kit }: Facts): string | null {
  return kit?.decision === 'fail' ? `the review kit's gate fails: ${kit.reason}. See workflow-status reviews` : null;
}

/** It keeps the checkout's unit from starting and from merging, but not from the work in between. */
export const reviewKit: HoldRule = (unit, { facts }) => {
  const detail = unit.checkedOut ? reviewKitFailure(facts) : null;
  if (detail === null) return null;
  return {
    code: 'review-kit',
    later: unit.merged || eligibilityOf(unit) !== 'startable',
    standing: 'gated',
    need: 'repair',
    message: 'has a gate to pass',
    remedy: detail,
    blocker: { kind: 'gate', detail },
  };
};

export const runBlocked: HoldRule = ({ command }, { holds }) =>
  command && holds.length > 0
    ? { code: 'run-blocked', message: 'waits for the run to be unblocked', source: {} }
    : null;

/** With one plan, the same cause holds the whole run. The queue asks once for each plan that it be removed. */
export const planBlocked: HoldRule = ({ merged, plan: { name, problem, setup } }, { facts }) => {
  const cause = problem ?? setup?.obstacle;
  if (!cause || merged || facts.plans.length === 1) return null;
  return {
    code: 'plan-blocked',
    standing: 'blocked',
    message: `waits for the plan ${name} to be ${problem ? 'repaired' : 'set up'}`,
    source: { file: cause.file },
  };
};
