import type { Conventions } from '../model/conventions.js';
import type { Dialect } from '../model/dialect.js';
import type { DocumentCache } from './documents.js';
import type { Repository } from './git/repository.js';

/** What the steps of one run share. */
export interface Run {
  dialect: Dialect;
  conventions: Conventions;
  checkout: DocumentCache;
  /** Null when git cannot be read; the documents of the checkout still are. */
  repo: Repository | null;
  /** The files of a unit that cannot act need not be read. */
  queueOnly: boolean;
}

export type GitRun = Run & { repo: Repository };
