import { present } from '../collections.js';
import { isUnitBranchName } from '../layout.js';
import { entryOnBranch, hasOtherOwner } from './added-rows.js';
import { branchOwners } from './branch-owners.js';
import { isLeftover, namesShippedFolder } from './leftovers.js';
import { readOwnRow } from './own-row.js';
import { expectedBranch, isDoneOnDefault, joinRows, type Entry } from './roster.js';
import { indexesAtFork, type Survey, type Vcs } from './survey.js';
import type { Track } from './tracks.js';

export interface Roster {
  /** Features, then fixes. */
  entries: Entry[];
  /** Branches of units that were merged and have no row any more. */
  leftovers: Track[];
}

async function listedEntries(survey: Survey): Promise<Entry[]> {
  const { checkout, indexesAt, vcs } = survey;
  const base = vcs?.base;
  const [here, there] = await Promise.all([indexesAt(checkout), base && indexesAt(base.source)]);
  if (!base || !there) return joinRows(here.rows, null, null);
  // A default branch whose roadmap cannot be read has not removed its rows.
  const differ = there.problem === null && [...here.rows.keys()].some((key) => !there.rows.has(key));
  const fork = differ ? await indexesAtFork(survey, vcs.repo.current.head) : null;
  return joinRows(here.rows, { rows: there.rows, branch: base.branch }, fork?.rows ?? null);
}

/** The branch that a unit's SPEC names. */
export async function declaredBranches({ checkout, documentsAt, vcs }: Survey, entry: Entry): Promise<string[]> {
  if (isDoneOnDefault(entry) || !entry.row.safe) return [];
  const source = entry.inCheckout ? checkout : (entry.site?.source ?? vcs?.base?.source ?? checkout);
  return [(await documentsAt(source, entry.row)).spec?.branch].filter(present);
}

/** What a branch is: a listed unit's, that of a unit which only it has, a leftover, or nobody's. */
async function placeTrack(
  survey: Survey,
  vcs: Vcs,
  track: Track,
  owner: Entry | null,
  known: ReadonlySet<string>,
): Promise<Entry | 'leftover' | null> {
  const { name } = track;
  if (owner && [expectedBranch(owner.row), owner.row.branch, ...(await declaredBranches(survey, owner))].includes(name))
    return owner;
  if (!owner && (await namesShippedFolder(vcs, name))) return 'leftover';
  const added = await entryOnBranch(survey, vcs, track, known);
  return owner && !(await hasOtherOwner(survey, vcs, track, owner, added)) ? owner : added;
}

/** Gives each entry its branches, and adds the units that only a branch has. */
async function assignTracks(survey: Survey, vcs: Vcs, listed: readonly Entry[]): Promise<Roster> {
  const tracks = [...vcs.repo.tracks.values()].filter(({ name }) => name !== vcs.base?.branch);
  if (tracks.length === 0) return { entries: [...listed], leftovers: [] };
  const owners = listed.map(async (entry) => ({
    owner: entry,
    row: entry.row,
    names: await declaredBranches(survey, entry),
  }));
  const ownerOf = branchOwners(await Promise.all(owners));
  const known = new Set(listed.map(({ key }) => key));
  const candidates = tracks
    .map((track) => ({ track, owner: ownerOf(track.name) }))
    .filter(({ track, owner }) => owner ?? isUnitBranchName(track.name));
  const places = await Promise.all(candidates.map(({ track, owner }) => placeTrack(survey, vcs, track, owner, known)));

  const entries = new Map(listed.map((entry) => [entry.key, entry]));
  const leftovers: Track[] = [];
  candidates.forEach(({ track }, index) => {
    const place = places[index];
    if (place === 'leftover') leftovers.push(track);
    else if (place) {
      // Two branches of one unit may both have added its row.
      const entry = entries.get(place.key) ?? place;
      entries.set(entry.key, entry);
      entry.tracks.push(track);
    }
  });
  return { entries: [...entries.values()], leftovers };
}

/** Every unit, from the checkout, the default branch and the units' own branches. */
export async function findUnits(survey: Survey): Promise<Roster> {
  const listed = await listedEntries(survey);
  const { vcs } = survey;
  if (!vcs) return { entries: listed, leftovers: [] };

  const { entries, leftovers } = await assignTracks(survey, vcs, listed);
  const unsettled = entries.filter((entry) => !isDoneOnDefault(entry));
  await Promise.all(
    unsettled.filter(({ tracks }) => tracks.length > 0).map((entry) => readOwnRow(survey, vcs, entry, entries)),
  );
  const unlisted = unsettled.filter(({ onDefault }) => !onDefault);
  const verdicts = await Promise.all(unlisted.map((entry) => isLeftover(survey, vcs, entry)));
  const gone = new Set(unlisted.filter((_, index) => verdicts[index]));
  return {
    entries: (['feature', 'fix'] as const).flatMap((kind) =>
      entries.filter((entry) => entry.row.kind === kind && !gone.has(entry)),
    ),
    leftovers: [...leftovers, ...[...gone].flatMap(({ tracks }) => tracks)],
  };
}
