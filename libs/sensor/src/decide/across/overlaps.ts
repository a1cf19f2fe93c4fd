// Branches in flight that change the same files.
import type { Overlap } from '../../model/assessment.js';
import type { TrialFacts } from '../../model/facts.js';
import { pathFrom } from '../../model/paths.js';
import { groupBy } from '../../util/collections.js';
import { compareText } from '../../util/words.js';
import type { JudgedUnit } from '../subject.js';

/** What one branch has done to one file. */
interface Edit {
  unit: string;
  branch: string;
  file: string;
  /** The commits that changed it, oldest first, then a stand-in for uncommitted changes. */
  versions: string[];
}

/** Its branch is still to be merged. */
const isLive = ({ merged, dormant, unit, merge }: JudgedUnit) =>
  !merged && !dormant && !unit.shelved && merge !== 'stale-row' && merge !== 'pr-closed';

function editsOf({ id: unit, history, branch: own, branches }: JudgedUnit): Edit[] {
  const changed = new Set(history.changedPaths);
  const committed = (own?.commits ?? []).flatMap(({ sha, paths }) =>
    paths.filter((file) => changed.has(file)).map((file) => ({ branch: own?.name, file, version: sha })),
  );
  const dirty = branches.flatMap(({ name: branch, worktree }) =>
    (worktree?.dirty ?? []).map((file) => ({ branch, file, version: `on ${branch}` })),
  );
  return [...groupBy([...committed, ...dirty], ({ branch }) => branch)].flatMap(([branch, changes]) =>
    [...groupBy(changes, ({ file }) => file)].flatMap(([file, same]) =>
      branch ? { unit, branch, file, versions: same.map(({ version }) => version) } : [],
    ),
  );
}

/** A branch that is stacked on another shares its commits. Edits are rivals only when neither holds the other. */
function rivals(edits: readonly Edit[]): Edit[] {
  const builtOn = new Set<string | undefined>(edits.flatMap(({ versions }) => versions.slice(0, -1)));
  const newest = edits.filter(({ versions }) => !builtOn.has(versions.at(-1)));
  const differ = (key: (edit: Edit) => unknown) => new Set(newest.map(key)).size > 1;
  return differ(({ unit }) => unit) && differ(({ versions }) => versions.at(-1)) ? newest : [];
}

function conflictIn({ branches, files }: Omit<Overlap, 'conflict'>, pairs: TrialFacts['pairs']): boolean | null {
  const names = new Set(branches.map(({ branch }) => branch));
  const tried = pairs.filter((pair) => pair.branches.every((name) => names.has(name)));
  if (tried.some(({ conflicts }) => conflicts.some((file) => files.includes(file)))) return true;
  return tried.length === (names.size * (names.size - 1)) / 2 ? false : null;
}

/** One entry for each set of branches, not for each pair: fifty branches that all edit one file are one warning. */
export function findOverlaps(units: readonly JudgedUnit[], { pairs }: TrialFacts): Overlap[] {
  // One branch can hold hundreds of units, and its edits are the same for each.
  const byBranches = groupBy(units.filter(isLive), ({ branch, branches }) =>
    [branch, ...branches].map((each) => each?.id).join(' '),
  );
  const edits = [...byBranches.values()]
    .flatMap((same) => same.slice(0, 1))
    // Every branch edits its own row.
    .flatMap((unit) =>
      editsOf(unit).filter(({ file }) => !unit.plan.indexFiles.includes(pathFrom(unit.plan.dir, file))),
    );
  const contested = [...groupBy(edits, ({ file }) => file)]
    .map(([file, same]) => [file, rivals(same)] as const)
    .filter(([, same]) => same.length > 0)
    .sort(([a], [b]) => compareText(a, b));

  const overlaps = new Map<string, Omit<Overlap, 'conflict'>>();
  for (const [file, same] of contested) {
    const branches = new Map(same.map(({ unit, branch }) => [branch, { unit, branch }]));
    const key = [...branches.keys()].join(' ');
    const overlap = overlaps.get(key) ?? { branches: [...branches.values()], files: [] };
    overlap.files.push(file);
    overlaps.set(key, overlap);
  }
  return [...overlaps.values()].map((overlap) => ({ ...overlap, conflict: conflictIn(overlap, pairs) }));
}

/** The units that could not be compared. Without this, the lack of a warning would suggest that they are safe. */
export function unknownOverlaps(units: readonly JudgedUnit[]): string[] {
  const flying = units.filter((unit) => isLive(unit) && unit.inFlight && unit.carrier === null);
  return flying.length > 1 ? flying.filter(({ history }) => !history.changedPaths).map(({ id }) => id) : [];
}
