export type { RunBlocker, Standing } from '../views/standing.js';
export type { TextOptions } from '../views/text.js';
export { explain } from './explain.js';
export type { ChainLink, Explanation, ExplanationStep, Fact, FactSource } from './explanation.js';
export { renderExplanation } from './render-explanation.js';
