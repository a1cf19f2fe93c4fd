// What one branch has done to the plan.
import type { LogEntry } from '@workflow-status/git-reader';
import type { Change } from '../../decide/unit/branch-evidence.js';
import { pairUnits } from '../../decide/unit/pair-units.js';
import type { Found } from '../../model/diagnostics.js';
import type { BranchFacts } from '../../model/facts.js';
import { withParents } from '../../model/paths.js';
import type { Unit } from '../../model/unit.js';
import { present } from '../../util/collections.js';
import type { DocumentCache } from '../documents.js';
import type { BranchReading } from '../git/read-branches.js';
import type { GitRun } from '../run.js';
import { planPathsAmong, readCopy } from './copies.js';

export interface BranchChange extends Change {
  /** The two copies without their own files. */
  listed: { before: Unit | null; after: Unit };
}

export interface BranchChanges {
  changes: BranchChange[];
  /** The plan paths that it changed, with their folders. */
  paths: ReadonlySet<string>;
  /** Why its copy of the plan could not be read. */
  unreadable: string | null;
  diagnostics: Found[];
}

export const NO_CHANGES: BranchChanges = { changes: [], paths: new Set(), unreadable: null, diagnostics: [] };

/** What a message calls a branch; null for the checkout. */
export const labelOf = ({ name, worktree }: BranchFacts): string | null =>
  worktree?.current ? null : (name ?? 'a detached HEAD');

/** The units that differ between an earlier place and a branch, by some of its commits and its dirty files. */
export async function readChanges(
  run: GitRun,
  { facts, documents }: BranchReading,
  earlier: DocumentCache,
  commits: readonly LogEntry[],
): Promise<BranchChanges> {
  const paths = planPathsAmong(run, [...commits.flatMap(({ paths }) => paths), ...(facts.worktree?.dirty ?? [])]);
  if (paths.length === 0) return NO_CHANGES;
  const [before, after] = await Promise.all([
    run.dialect.listChanged(earlier, paths, documents),
    run.dialect.listChanged(documents, paths, earlier),
  ]);
  // Each branch has a copy of its own of every row.
  if (documents !== run.checkout) documents.forget(run.dialect.indexFiles ?? []);
  const origins = pairUnits(after.units, before.units);
  const whole = async (unit: Unit, at: DocumentCache) => (await readCopy(run, { unit, documents: at, branch })).unit;
  const branch = labelOf(facts);
  const changes = await Promise.all(
    after.units.map(async (unit) => {
      const origin = origins.get(unit) ?? null;
      const [was, is] = await Promise.all([origin && whole(origin, earlier), whole(unit, documents)]);
      return { before: was, after: is, listed: { before: origin, after: unit } };
    }),
  );
  const failure = paths
    .flatMap((path) => [documents.problem(path), earlier.problem(path)])
    .filter(present)
    .find(
      ({ severity, file }) => severity === 'error' && !changes.some(({ after }) => after.unreadable?.includes(file)),
    );
  return {
    changes,
    paths: withParents(paths),
    unreadable: failure ? `${failure.file} was ${failure.message}` : null,
    diagnostics: after.diagnostics.map((item) => ({ branch, item })),
  };
}
