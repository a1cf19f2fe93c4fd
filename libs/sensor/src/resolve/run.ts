import type { RecentCommit } from '@workflow-status/git-reader';
import type { Dialect } from '../model/dialect.js';
import type { Policies } from '../model/policies.js';
import type { DetailedHistory, Sources } from '../model/readers.js';

/** What the steps of resolving one plan share. */
export interface Run extends Pick<Sources, 'conventions' | 'checkout' | 'prefix' | 'repos' | 'originRepo'> {
  dialect: Dialect;
  policies: Policies;
  /** Null when git cannot be read; the documents of the checkout still are. */
  repo: DetailedHistory | null;
  /** What the default branch's recent commits have reverted. They are read when this is first called. */
  reverts(): Promise<ReadonlyMap<string, RecentCommit>>;
}

export type GitRun = Run & { repo: DetailedHistory };

export const hasGit = (run: Run): run is GitRun => run.repo !== null;
