import type { RecentCommit } from '@workflow-status/git-reader';
import type { Dialect } from '../model/dialect.js';
import type { Policies } from '../model/policies.js';
import type { DetailedHistory, Sources } from '../model/readers.js';
import type { IsOtherPlans } from './plans/rivals.js';

/** What the steps of resolving one plan share. */
export interface Run extends Pick<Sources, 'conventions' | 'checkout' | 'prefix' | 'repos' | 'originRepo'> {
  dialect: Dialect;
  policies: Policies;
  /** What the names of the plan's new branches include. There is none at the top of the repository. */
  branchWord?: string | null;
  /** Set when the repository has other plans, whether or not they are read. */
  isOtherPlans?: IsOtherPlans | null;
  /** Null when git cannot be read; the documents of the checkout still are. */
  repo: DetailedHistory | null;
  /** What the default branch's recent commits have reverted. They are read when this is first called. */
  reverts(): Promise<ReadonlyMap<string, RecentCommit>>;
}

export type GitRun = Run & { repo: DetailedHistory };

export const hasGit = (run: Run): run is GitRun => run.repo !== null;
