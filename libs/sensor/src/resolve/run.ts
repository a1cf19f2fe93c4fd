import type { Conventions } from '../model/conventions.js';
import type { Dialect } from '../model/dialect.js';
import type { Policies } from '../model/policies.js';
import type { DetailedHistory, Documents } from '../model/readers.js';

/** What the steps of resolving one plan share. */
export interface Run {
  dialect: Dialect;
  policies: Policies;
  conventions: Conventions;
  /** The files of the caller's worktree. */
  checkout: Documents;
  /** The plan's folder, from the top of the work tree: empty, or ending in `/`. */
  prefix: string;
  /** The repository's own `owner/name`s, in lower case. */
  repos: readonly string[];
  /** Null when git cannot be read; the documents of the checkout still are. */
  repo: DetailedHistory | null;
}

export type GitRun = Run & { repo: DetailedHistory };

export const hasGit = (run: Run): run is GitRun => run.repo !== null;
