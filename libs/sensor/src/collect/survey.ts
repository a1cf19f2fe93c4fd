import type { UnitRow } from '@workflow-status/roadmap-parser';
import type { UnitDocuments } from '../facts.js';
import type { BranchLog } from './branch-log.js';
import type { DocumentSource } from './document-source.js';
import type { Indexes } from './indexes.js';
import type { DefaultBranch, Repository } from './repository.js';

/** What the steps of one run share. */
export interface Survey {
  checkout: DocumentSource;
  indexesAt(source: DocumentSource): Promise<Indexes>;
  documentsAt(source: DocumentSource, row: UnitRow): Promise<UnitDocuments>;
  /** Null when git cannot be read; the documents of the checkout still are. */
  vcs: Vcs | null;
}

export interface Vcs {
  repo: Repository;
  base: DefaultBranch | null;
  commitsOf: BranchLog;
}

/** Where a commit left the default branch. */
export async function forkPoint({ repo, base }: Vcs, tip: string | null): Promise<string | null> {
  return base && tip !== null ? repo.git.mergeBase(base.tip, tip) : null;
}

/** The indexes as they stood there. */
export async function indexesAtFork({ vcs, indexesAt }: Survey, tip: string | null): Promise<Indexes | null> {
  const fork = vcs && (await forkPoint(vcs, tip));
  return vcs && fork !== null ? indexesAt(vcs.repo.atCommit(fork)) : null;
}
