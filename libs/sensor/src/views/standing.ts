/** Where a unit stands, in one word. */
export type Standing =
  | 'merged'
  | 'awaiting-merge'
  | 'in-flight'
  | 'interrupted'
  | 'needs-input'
  | 'startable'
  | 'gated'
  | 'needs-design'
  | 'blocked'
  | 'faulty'
  | 'shelved';

/** What stops every unit, such as a forge that cannot be read. */
export interface RunBlocker {
  /** `repository-state`, `forge`, `roadmap` or `git`. */
  id: string;
  detail: string;
}
