// Holds that come from what a unit depends on.
import { formatList } from '../../util/words.js';
import { isGated, type Subject } from '../subject.js';
import type { HoldRule } from './rule.js';

/** A design, or the review of a spec or plan, need not wait for a dependency's merge. */
function mayGoAheadEarly(unit: Subject): boolean {
  const { command, status, inFlight, plan } = unit;
  return command !== null && (isGated(unit) || (status === 'idea' && !inFlight && !plan.policies.designWaits));
}

/** Whether its present action must wait for other units or issues. */
export const waitsForOthers = (unit: Subject): boolean => unit.schedule.waitsFor.length > 0 && !mayGoAheadEarly(unit);

export const unmetDependencies: HoldRule = (unit) => {
  const { waitsFor } = unit.schedule;
  if (waitsFor.length === 0) return null;
  return {
    code: 'dependency',
    later: mayGoAheadEarly(unit),
    standing: 'blocked',
    message: `waits for ${formatList(waitsFor)}`,
    source: unit.origins.dependencies,
  };
};

/** The queue asks a person once for each issue, however many units wait for it. */
export const openIssues: HoldRule = (unit) =>
  (unit.merged ? [] : unit.dependencies.openIssues).map((issue) => ({
    code: 'open-issue',
    later: mayGoAheadEarly(unit),
    message: `waits for issue ${issue}`,
    remedy: `close issue ${issue}`,
    source: unit.origins.dependencies,
  }));
