export { phaseNumber, phaseOfFolder } from './phase-number.js';
export { pairPlans, parseStatus, verificationOf, type PlanFiles } from './phase-files.js';
export { parseGsdRoadmap, type GsdPhase, type GsdRoadmap } from './roadmap.js';
export { parseGsdState, type GsdState } from './state.js';
