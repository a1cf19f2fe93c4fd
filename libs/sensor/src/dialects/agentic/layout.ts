// Where the skill pack keeps its documents, relative to the root.

/** Holds both the features and the fixes. It wins over the two indexes below. */
export const COMBINED_INDEX = 'docs/ROADMAP.md';
export const FEATURE_INDEX = 'docs/features/ROADMAP.md';
export const FIX_INDEX = 'docs/fix/README.md';
export const INDEX_FILES = [COMBINED_INDEX, FEATURE_INDEX, FIX_INDEX];
export const STATE_LEDGER = 'docs/workflow/REPOSITORY_STATE.md';
export const DOCS = 'docs';
export const SESSION_LOG = 'docs/LOGS.md';

/** Where agents' tools keep notes of their own. */
export const TOOL_FOLDERS = ['.agentic-workflow', '.serena', '.engram', '.pi'];

export const UNIT_FOLDERS = { feature: 'docs/features', fix: 'docs/fix' } as const;

/** The files of a unit's folder. */
export const UNIT_FILES = {
  spec: 'SPEC.md',
  tasks: 'TASKS.md',
  plan: 'PLAN.md',
  progress: 'progress.md',
  acceptance: 'ACCEPTANCE.md',
  findings: 'review-findings.md',
  knownIssues: 'known-issues.md',
} as const;

export const BRANCH_PREFIXES = { feature: 'feat/', fix: 'fix/' } as const;

export const kindOfBranch = (name: string): keyof typeof BRANCH_PREFIXES | null =>
  (['feature', 'fix'] as const).find((kind) => name.startsWith(BRANCH_PREFIXES[kind])) ?? null;
