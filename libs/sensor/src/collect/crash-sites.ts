import type { Worktree } from '@workflow-status/git-reader';
import type { UnitRow } from '@workflow-status/roadmap-parser';
import path from 'node:path';
import type { SiteFacts } from '../facts.js';
import { ledgerFacts, readPhaseTrail } from './phase-trail.js';
import type { Survey, Vcs } from './survey.js';
import type { Track } from './tracks.js';

/** A branch of a unit. `row` is null when the unit is merged, and so has no ledger to check. */
export interface UnitTrack {
  track: Track;
  unit: number | 'leftover';
  row: UnitRow | null;
  /** Tips of the branches of the units that it depends on. */
  stackedOn: () => string[];
}

export interface SiteContext {
  survey: Survey;
  vcs: Vcs;
  ownFiles: ReadonlySet<string>;
  unpushed: Promise<ReadonlyMap<string, number>>;
}

async function dirtyFiles({ vcs: { repo }, ownFiles }: SiteContext, worktree: Worktree | null): Promise<string[]> {
  if (!worktree) return [];
  const root = path.join(worktree.path, repo.git.location.prefix);
  const changed = await repo.status(worktree);
  return ownFiles.size === 0 ? changed : changed.filter((file) => !ownFiles.has(path.join(root, file)));
}

async function readLedger(
  { survey, vcs }: SiteContext,
  { track: { local, worktree }, row, stackedOn }: UnitTrack,
): Promise<SiteFacts['ledger']> {
  if (local === null || !row?.safe) return null;
  const documents = await survey.documentsAt(worktree ? vcs.repo.inWorktree(worktree) : vcs.repo.atCommit(local), row);
  if (documents.unreadable.length > 0) return null;
  const [trail, inherited] = await Promise.all([
    readPhaseTrail(vcs, local, documents.dir),
    Promise.all(stackedOn().map(vcs.commitsOf)),
  ]);
  return ledgerFacts(trail, documents.phases.phases, new Set(inherited.flat().map(({ sha }) => sha)));
}

async function unitSite(context: SiteContext, unitTrack: UnitTrack): Promise<SiteFacts> {
  const { track, unit } = unitTrack;
  const { vcs } = context;
  const { name, local, worktree, published } = track;
  const [dirty, counts] = await Promise.all([dirtyFiles(context, worktree), context.unpushed]);
  const unpushed = counts.get(local ?? '') ?? 0;
  const inDoubt = dirty.length > 0 || unpushed > 0;
  return {
    branch: name,
    checkout: worktree?.current ?? false,
    worktree: worktree && !worktree.current ? worktree.path : null,
    operation: worktree?.operation ?? null,
    dirty,
    unpushed,
    pushedBefore: published,
    hasRemote: vcs.repo.refs.remotes.length > 0,
    unit,
    ledger: inDoubt ? await readLedger(context, unitTrack) : null,
  };
}

/** How many commits of a detached HEAD no ref holds. */
async function countStranded({ repo }: Vcs, head: string | null): Promise<number> {
  if (head === null || (await repo.git.isOnRef(head))) return 0;
  return (
    await repo.git.reachable(
      [head],
      repo.refs.branches.map(({ sha }) => sha),
    )
  ).size;
}

async function siteOfNoUnit(context: SiteContext): Promise<SiteFacts> {
  const { current, refs } = context.vcs.repo;
  const [dirty, unpushed] = await Promise.all([
    dirtyFiles(context, current),
    current.branch === null ? countStranded(context.vcs, current.head) : 0,
  ]);
  const { branch, operation } = current;
  return {
    branch,
    checkout: true,
    worktree: null,
    operation,
    dirty,
    unpushed,
    pushedBefore: false,
    hasRemote: refs.remotes.length > 0,
    unit: null,
    ledger: null,
  };
}

/** The checkout first, then every worktree on a unit's branch and every local branch of an unmerged unit. */
export function readSites(context: SiteContext, unitTracks: readonly UnitTrack[]): Promise<SiteFacts[]> {
  const inPlay = unitTracks.filter(
    ({ track, row }) => track.worktree !== null || (track.local !== null && row !== null),
  );
  const checkout = inPlay.find(({ track }) => track.worktree?.current);
  return Promise.all([
    checkout ? unitSite(context, checkout) : siteOfNoUnit(context),
    ...inPlay.filter((item) => item !== checkout).map((item) => unitSite(context, item)),
  ]);
}
