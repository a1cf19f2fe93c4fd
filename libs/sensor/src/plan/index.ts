export type { RunBlocker, Standing } from '../views/standing.js';
export type { TextOptions } from '../views/text.js';
export { plan } from './make-plan.js';
export type { Overlap, Plan, PlannedUnit, StartableUnit, UnscheduledUnit } from './plan.js';
export { renderPlan } from './render-plan.js';
