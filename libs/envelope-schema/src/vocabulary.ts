/** The sensor itself emits the first four. The others belong to the skills that share the envelope. */
export const STATES = [
  'OK',
  'CONTINUE',
  'NEEDS_INPUT',
  'BLOCKED',
  'READY_FOR_REVIEW',
  'READY_FOR_AUDIT',
  'MERGE_READY',
  'MERGED',
  'NEEDS_FIXES',
  'FAILED',
  'HALT',
] as const;

export type State = (typeof STATES)[number];

export type Tier = 'strong' | 'cheap';

/** A way of keeping a plan. */
export type Dialect = 'staged' | 'lane' | 'plain' | 'openspec' | 'speckit' | 'backlog' | 'gsd' | 'issues';

/** What an agent can be told to do. */
export const VERBS = [
  'design',
  'review-spec',
  'review-plan',
  'plan',
  'build',
  'open-pr',
  'fold',
  'review',
  'audit',
  'fix-ci',
  'resolve-conflict',
  'address-review',
  'finish',
  'triage',
  'setup',
  'confirm',
  'commit',
  'update',
  'record',
] as const;

export type Verb = (typeof VERBS)[number];

/** Where a unit stands, in one word. */
export type Standing =
  | 'merged'
  | 'awaiting-merge'
  | 'in-flight'
  | 'working'
  | 'interrupted'
  | 'needs-input'
  | 'startable'
  | 'gated'
  | 'needs-design'
  | 'blocked'
  | 'faulty'
  | 'dormant'
  | 'shelved';

export type UnitStatus = 'idea' | 'defined' | 'planned' | 'in-progress' | 'done';

export type CrashVerdict = 'CLEAN' | 'RESUMABLE' | 'AMBIGUOUS';

export type CiState = 'green' | 'red' | 'pending' | 'none';

export type NextReason = 'blocking' | 'in-flight' | 'defined-feature' | 'urgent-issue' | 'idea' | 'idle';
