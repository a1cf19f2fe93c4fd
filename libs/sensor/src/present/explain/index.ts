export type { Standing } from '@workflow-status/envelope-schema';
export type { RunBlocker } from '../run.js';
export type { TextOptions } from '../text/sections.js';
export { explain } from './explain.js';
export type { ChainLink, ExplainedHold, Explanation, ExplanationStep, Fact, FactSource } from './explanation.js';
export { renderExplanation } from './render-explanation.js';
