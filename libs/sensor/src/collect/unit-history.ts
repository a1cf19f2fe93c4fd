import type { FileChange, GitReader } from '@workflow-status/git-reader';
import type { UnitDocuments, UnitHistory } from '../facts.js';
import { isDestructive, isMigration } from '../sensitive-paths.js';
import { lastClosedPhase, readPhaseTrail } from './phase-trail.js';
import type { Site } from './repository.js';
import { isMarkCurrent } from './review-mark.js';
import { forkPoint, type Vcs } from './survey.js';

/** The commit that a `Last reviewed` line names, if the branch descends from it. */
async function findBaseline(git: GitReader, checkpoint: string | null, tip: string): Promise<string | null> {
  const commit = checkpoint === null ? null : await git.commit(checkpoint);
  return commit && (await git.isAncestor(commit.sha, tip)) ? commit.sha : null;
}

async function findDestructive(
  git: GitReader,
  from: string,
  to: string,
  changes: readonly FileChange[],
): Promise<string[]> {
  const migrations = changes.map(({ path }) => path).filter(isMigration);
  const added = await Promise.all(migrations.map((path) => git.addedLines(from, to, path)));
  return migrations.filter((_, index) => added[index]?.some(isDestructive));
}

export interface HistoryRequest {
  site: Site;
  documents: UnitDocuments;
  /** Only features have checkpoints, and only one in progress can be due for the next. */
  checkpoints: 'none' | 'baseline' | 'triggers';
}

/** What git knows of an unmerged unit's branch. */
export async function readUnitHistory(
  vcs: Vcs,
  { site, documents, checkpoints }: HistoryRequest,
): Promise<Omit<UnitHistory, 'unpushed' | 'remoteTip'>> {
  const { git } = vcs.repo;
  const { tip } = site;
  const [commits, fork, baseline] = await Promise.all([
    vcs.commitsOf(tip),
    forkPoint(vcs, tip),
    findBaseline(git, checkpoints === 'none' ? null : documents.phases.lastReviewed, tip),
  ]);
  const [branchDiff, sinceBaseline, markCurrent, trail] = await Promise.all([
    fork === null ? null : git.diff(fork, tip),
    baseline === null ? null : git.diff(baseline, tip),
    isMarkCurrent(vcs.repo, site, commits, documents),
    checkpoints === 'triggers' ? readPhaseTrail(vcs, tip, documents.dir) : null,
  ]);
  return {
    tip,
    commits,
    branchDiff,
    destructiveMigrations: fork !== null && branchDiff ? await findDestructive(git, fork, tip, branchDiff) : [],
    baseline,
    unreviewedDiff: sinceBaseline ?? branchDiff,
    markCurrent,
    closedPhase: trail && lastClosedPhase(trail),
  };
}
