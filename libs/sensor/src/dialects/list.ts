import type { DialectModule } from '../model/dialect.js';
import { lane, staged } from './agentic/index.js';

/** In the order in which `auto` tries them: lane, staged, gsd, openspec, speckit, backlog, plain. */
export const DIALECTS: readonly DialectModule[] = [
  lane,
  staged,
  // The last one also answers for a repository that has no plan.
];
