export type { Standing } from '@workflow-status/envelope-schema';
export type { RunBlocker } from '../run.js';
export type { TextOptions } from '../text/sections.js';
export { plan } from './make-plan.js';
export type { Overlap, Plan, PlannedUnit, StartableUnit, UnscheduledUnit } from './plan.js';
export { renderPlan } from './render-plan.js';
