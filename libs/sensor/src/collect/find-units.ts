import { present } from '../collections.js';
import { INDEX_FILES, isUnitBranchName, UNIT_FOLDERS } from '../layout.js';
import { branchOwners } from './branch-owners.js';
import type { DocumentSource } from './document-source.js';
import { readOwnRow } from './own-row.js';
import { isDoneOnDefault, joinRows, newEntry, numberKey, type Entry } from './roster.js';
import { indexesAtFork, type Survey, type Vcs } from './survey.js';
import type { Track } from './tracks.js';
import { hasFolder } from './unit-folder.js';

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

/** Gives each entry its branches, and returns those that belong to none. */
async function assignTracks(survey: Survey, entries: readonly Entry[], tracks: readonly Track[]): Promise<Track[]> {
  if (tracks.length === 0) return [];
  const owners = entries.map(async (entry) => ({
    owner: entry,
    row: entry.row,
    names: await declaredBranches(survey, entry),
  }));
  const ownerOf = branchOwners(await Promise.all(owners));
  return tracks.filter((track) => !ownerOf(track.name)?.tracks.push(track));
}

/** `feature 7` and the like, for each numbered folder. */
async function numberedFolders(source: DocumentSource): Promise<Set<string>> {
  const kinds = (['feature', 'fix'] as const).map(async (kind) =>
    (await source.folders(UNIT_FOLDERS[kind])).map((name) => numberKey({ kind, number: Number.parseInt(name, 10) })),
  );
  return new Set((await Promise.all(kinds)).flat());
}

function branchNumberKey(name: string): string | null {
  const [, prefix, number] = /^(feat|fix)\/(\d+)-/.exec(name) ?? [];
  return number === undefined
    ? null
    : numberKey({ kind: prefix === 'fix' ? 'fix' : 'feature', number: Number(number) });
}

/** The row that a branch of no listed unit adds for itself. */
async function entryOnBranch(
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
  const found = branchOwners(added.map((pair) => ({ owner: pair, row: pair[1], names: [] })))(track.name);
  return found && newEntry(...found, { onOwnBranch: { row: found[1], branch: track.name }, tracks: [track], site });
}

/** One entry for each unit, although two of its branches may both have found it. */
function pool(entries: readonly Entry[]): Entry[] {
  const byKey = new Map<string, Entry>();
  for (const entry of entries) {
    const first = byKey.get(entry.key);
    if (first) first.tracks.push(...entry.tracks);
    else byKey.set(entry.key, entry);
  }
  return [...byKey.values()];
}

/** A row that only its own branch has is a leftover once the default branch has its folder. */
async function isLeftover({ base }: Vcs, { row, inCheckout, onDefault, tracks }: Entry): Promise<boolean> {
  if (!base || onDefault || (inCheckout && !tracks.some(({ worktree }) => worktree?.current))) return false;
  return hasFolder(base.source, row);
}

/** Every unit, from the checkout, the default branch and the units' own branches. */
export async function findUnits(survey: Survey): Promise<Roster> {
  const listed = await listedEntries(survey);
  const { vcs } = survey;
  if (!vcs) return { entries: listed, leftovers: [] };

  const tracks = [...vcs.repo.tracks.values()].filter(({ name }) => name !== vcs.base?.branch);
  const orphans = (await assignTracks(survey, listed, tracks)).filter(({ name }) => isUnitBranchName(name));
  const shipped = orphans.length > 0 && vcs.base ? await numberedFolders(vcs.base.source) : new Set<string>();
  const isShipped = ({ name }: Track) => shipped.has(branchNumberKey(name) ?? '');
  const known = new Set(listed.map(({ key }) => key));
  const found = await Promise.all([
    ...listed
      .filter((entry) => entry.tracks.length > 0 && !isDoneOnDefault(entry))
      .map((entry) => readOwnRow(survey, vcs, entry, known)),
    ...orphans.filter((track) => !isShipped(track)).map((track) => entryOnBranch(survey, vcs, track, known)),
  ]);

  const all = [...listed, ...pool(found.filter(present))];
  const gone = new Set<Entry>();
  await Promise.all(
    all.filter(({ onDefault }) => !onDefault).map(async (entry) => (await isLeftover(vcs, entry)) && gone.add(entry)),
  );
  return {
    entries: (['feature', 'fix'] as const).flatMap((kind) =>
      all.filter((entry) => entry.row.kind === kind && !gone.has(entry)),
    ),
    leftovers: [...orphans.filter(isShipped), ...[...gone].flatMap((entry) => entry.tracks)],
  };
}
