export { classifyBranch, classifyUnphased, type Classification } from './classify-branch.js';
export type { BranchFacts, LedgerFacts, PhaseFacts, UnitFacts } from './facts.js';
export { hintDivergence, parseHint, type Hint, type ParsedHint } from './hint.js';
export { reconcile, type Recovery } from './reconcile.js';
