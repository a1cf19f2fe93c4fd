// A branch whose name is not exactly a listed unit's may hold a unit of its own.
import { INDEX_FILES } from '../layout.js';
import { branchOwners, fitsSlug } from './branch-owners.js';
import { newEntry, numberKey, type Entry } from './roster.js';
import { indexesAtFork, type Survey, type Vcs } from './survey.js';
import type { Track } from './tracks.js';

/** The row that a branch adds for itself. */
export async function entryOnBranch(
  survey: Survey,
  { repo, commitsOf }: Vcs,
  track: Track,
  known: ReadonlySet<string>,
): Promise<Entry | null> {
  const site = await repo.siteOf(track);
  const editsIndex =
    track.worktree !== null ||
    (await commitsOf(site.tip)).some(({ paths }) => INDEX_FILES.some((file) => paths.includes(file)));
  if (!editsIndex) return null;
  const added = [...(await survey.indexesAt(site.source)).rows].filter(([key]) => !known.has(key));
  // By slug alone when the row has been renumbered since the branch was named.
  const found =
    branchOwners(added.map((pair) => ({ owner: pair, row: pair[1], names: [] })))(track.name) ??
    added.find(([, row]) => track.name.replace(/^\w+\/\d+-/, '') === row.slug);
  return found ? newEntry(...found, { onOwnBranch: { row: found[1], branch: track.name }, site }) : null;
}

/** The row was there under another name when the branch began, and the branch no longer has it. */
async function isRenamed(survey: Survey, owner: Entry, { site }: Entry): Promise<boolean> {
  if (!site || (await survey.indexesAt(site.source)).rows.has(owner.key)) return false;
  const fork = await indexesAtFork(survey, site.tip);
  return !fork || [...fork.rows.values()].some((row) => numberKey(row) === numberKey(owner.row));
}

/** Several projects in one repository share the branch names, and each has a unit 07. */
async function isOtherProjects({ repo, commitsOf }: Vcs, track: Track, owner: Entry): Promise<boolean> {
  if (repo.git.location.prefix === '' || fitsSlug(track.name, owner.row)) return false;
  const commits = await commitsOf((await repo.siteOf(track)).tip);
  return commits.every(({ paths }) => paths.every((path) => path.startsWith('../')));
}

/** Whether a branch that shares only its number with a listed unit belongs to another. */
export async function hasOtherOwner(
  survey: Survey,
  vcs: Vcs,
  track: Track,
  owner: Entry,
  added: Entry | null,
): Promise<boolean> {
  return added ? !(await isRenamed(survey, owner, added)) : isOtherProjects(vcs, track, owner);
}
