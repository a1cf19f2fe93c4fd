import { expectedBranch, newEntry, numberKey, type Entry } from './roster.js';
import { indexesAtFork, type Survey, type Vcs } from './survey.js';
import { mainTrack } from './tracks.js';

/**
 * Reads an entry's row on its main branch. When that branch turns out to have added another unit under the same
 * number, the branches are that unit's, and its entry is returned.
 */
export async function readOwnRow(
  survey: Survey,
  { repo }: Vcs,
  entry: Entry,
  known: ReadonlySet<string>,
): Promise<Entry | null> {
  const track = mainTrack(entry.tracks, expectedBranch(entry.row));
  if (!track) return null;
  const site = await repo.siteOf(track);
  const { rows } = await survey.indexesAt(site.source);
  const sameNumber = (row: Entry['row']) => numberKey(row) === numberKey(entry.row);
  const exact = rows.get(entry.key);
  const [key, row] = exact
    ? [entry.key, exact]
    : ([...rows].find(([key, row]) => sameNumber(row) && !known.has(key)) ?? []);
  const onOwnBranch = row ? { row, branch: track.worktree?.current ? null : track.name } : null;

  if (!exact && key !== undefined && row) {
    const fork = await indexesAtFork(survey, site.tip);
    const renamed = !fork || [...fork.rows.values()].some(sameNumber);
    if (!renamed) return newEntry(key, row, { onOwnBranch, site, tracks: entry.tracks.splice(0) });
  }
  Object.assign(entry, { site, onOwnBranch });
  return null;
}
