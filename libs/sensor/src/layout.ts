// Where the workflow keeps its documents, relative to the root.

export const CONFIG_FILE = '.workflow-status.json';
/** Holds both the features and the fixes. It wins over the two indexes below. */
export const COMBINED_INDEX = 'docs/ROADMAP.md';
export const FEATURE_INDEX = 'docs/features/ROADMAP.md';
export const FIX_INDEX = 'docs/fix/README.md';
export const INDEX_FILES = [COMBINED_INDEX, FEATURE_INDEX, FIX_INDEX];
export const STATE_LEDGER = 'docs/workflow/REPOSITORY_STATE.md';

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

export const MAX_UNITS = 50_000;
export const MAX_HINT_BYTES = 1024 * 1024;
/** One page of merged pull requests is plenty to tell that a product audit is due. */
export const MAX_MERGES_COUNTED = 100;

export const isUnitBranchName = (name: string): boolean => name.startsWith('feat/') || name.startsWith('fix/');
