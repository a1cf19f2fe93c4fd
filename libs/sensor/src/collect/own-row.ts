import { expectedBranch, numberKey, type Entry } from './roster.js';
import type { Survey, Vcs } from './survey.js';
import { mainTrack } from './tracks.js';

/** Reads an entry's row on its main branch, where it may have been renamed. */
export async function readOwnRow(
  survey: Survey,
  { repo }: Vcs,
  entry: Entry,
  entries: readonly Entry[],
): Promise<void> {
  const track = mainTrack(entry.tracks, expectedBranch(entry.row));
  if (!track) return;
  const site = await repo.siteOf(track);
  const { rows } = await survey.indexesAt(site.source);
  const renamed = () =>
    [...rows].find(
      ([key, row]) => numberKey(row) === numberKey(entry.row) && !entries.some((other) => other.key === key),
    )?.[1];
  const row = rows.get(entry.key) ?? renamed();
  entry.site = site;
  entry.onOwnBranch = row ? { row, branch: track.worktree?.current ? null : track.name } : null;
}
