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

export type Dialect = 'staged' | 'lane';

export type UnitStatus = 'idea' | 'defined' | 'planned' | 'in-progress' | 'done';

export type CrashVerdict = 'CLEAN' | 'RESUMABLE' | 'AMBIGUOUS';

export type CiState = 'green' | 'red' | 'pending' | 'none';

export type NextReason = 'blocking' | 'in-flight' | 'defined-feature' | 'urgent-issue' | 'idea' | 'idle';
