// Reading the plan, or one unit of it, at some place.
import type { Diagnostic } from '@workflow-status/envelope-schema';
import type { Listing } from '../../model/dialect.js';
import { isPlanPath } from '../../model/paths.js';
import type { Documents } from '../../model/readers.js';
import { describedIn } from '../../model/status-files.js';
import type { Unit, UnitKeys } from '../../model/unit.js';
import { unique } from '../../util/collections.js';
import type { GitRun, Run } from '../run.js';

/** A unit as one place has it. */
export interface Copy {
  unit: Unit;
  documents: Documents;
  /** What a message calls that place; null for the checkout. */
  branch: string | null;
  /** It is the local default branch's, which has diverged from its remote. */
  localOnly?: boolean;
}

export interface ReadCopy extends Copy {
  diagnostics: readonly Diagnostic[];
}

export async function readCopy({ dialect }: Run, copy: Copy): Promise<ReadCopy> {
  const { unit, diagnostics } = (await dialect.read?.(copy.unit, copy.documents)) ?? {
    unit: copy.unit,
    diagnostics: [],
  };
  return { unit, documents: copy.documents, branch: copy.branch, diagnostics };
}

export const planPathsAmong = ({ dialect }: Run, paths: Iterable<string>): string[] =>
  unique(paths).filter((path) => isPlanPath(dialect, path));

/** The same unit at another place, if it is there under the same name. */
export async function findAt({ dialect }: Run, documents: Documents, unit: Unit): Promise<Unit | null> {
  const isSame = ({ identity }: UnitKeys) => identity === unit.identity;
  const { units } = await (dialect.indexFiles
    ? dialect.list(documents, isSame)
    : dialect.listChanged(documents, [unit.source.file, ...unit.paths], null));
  return units.find(isSame) ?? null;
}

/** How many versions of a unit's description are searched for one that was finished. */
const MAX_VERSIONS = 100;

/** Where no commit marks the start of a search, it covers this many, so that a poll never walks a whole long history. */
export const SEARCH_DEPTH = 2000;

/** The default branch's last finished copy of a unit. @param since Only what this commit lacks is searched. */
export async function lastFinished(run: GitRun, unit: Unit, since: string | undefined): Promise<Unit | null> {
  const { repo } = run;
  if (!repo.defaultBranch) return null;
  const reach = since === undefined ? { depth: SEARCH_DEPTH } : { since };
  for (const { sha } of await repo.commitsTouching(repo.defaultBranch.tip, describedIn(unit), MAX_VERSIONS, reach)) {
    const copy = await findAt(run, repo.documentsAt(sha), unit);
    if (!copy || copy.proves === 'merged') return copy;
  }
  return null;
}

/**
 * The plan at a commit, from the checkout's and the units that differ. That spares reading every unit twice, and a plan
 * that git ignores counts as it stands on disk.
 */
export async function listAt(run: GitRun, commit: string, here: Listing, dirty: readonly string[]): Promise<Listing> {
  const { dialect, policies, repo, checkout } = run;
  const documents = repo.documentsAt(commit);
  if (policies.onlyCommittedPlanCounts || here.problem || repo.head === null) return dialect.list(documents);
  const paths = planPathsAmong(run, [...(await repo.changedPaths(commit, repo.head)), ...dirty]);
  if (paths.length === 0) return here;
  // An edit of one row moves the lines of the others.
  if (paths.some((path) => dialect.indexFiles?.includes(path))) return dialect.list(documents);
  const [ours, theirs] = await Promise.all([
    dialect.listChanged(checkout, paths, documents),
    dialect.listChanged(documents, paths, checkout),
  ]);
  const nameOf = ({ identity, source }: Unit) => `${identity} ${source.file}`;
  const replaced = new Set(ours.units.map(nameOf));
  return { ...theirs, units: [...here.units.filter((unit) => !replaced.has(nameOf(unit))), ...theirs.units] };
}
