import type { Eligibility } from '../../model/assessment.js';
import { isGated, type Subject } from '../subject.js';

/** The level at which a unit is offered if nothing holds it. */
export function eligibilityOf(unit: Subject): Eligibility {
  if (unit.crash?.resume) return 'resume';
  if (unit.inFlight && unit.dependencies.unmet.length === 0) return 'in-flight';
  if (unit.stack && !unit.inFlight && unit.status !== 'idea' && !isGated(unit)) return 'stacked';
  if (isGated(unit)) return 'gated';
  // A unit in flight is never startable, so that two agents don't take the same one.
  if (unit.inFlight) return 'in-flight';
  return unit.status === 'idea' ? 'idea' : 'startable';
}
