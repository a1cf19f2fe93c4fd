export type * from './detail.js';
export type * from './envelope.js';
export { validateEnvelope, type Validation } from './validate-envelope.js';
export * from './vocabulary.js';
