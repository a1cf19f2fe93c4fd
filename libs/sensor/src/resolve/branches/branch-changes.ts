// What one branch has done to the plan.
import type { LogEntry } from '@workflow-status/git-reader';
import { branchLabel, type BranchState } from '../../model/branch.js';
import type { Found } from '../../model/diagnostics.js';
import { withParents } from '../../model/paths.js';
import type { BranchReading, Documents } from '../../model/readers.js';
import type { Unit } from '../../model/unit.js';
import { present } from '../../util/collections.js';
import { planPathsAmong, readCopy } from '../copies/copies.js';
import { pairUnits } from '../copies/pair-units.js';
import type { GitRun } from '../run.js';
import type { Change } from './branch-evidence.js';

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

/** What a message calls the branch that a copy of the plan is on. Null for the checkout. */
export const labelOf = ({ name, worktree }: BranchState): string | null =>
  worktree?.current ? null : branchLabel(name);

/** The units that differ between an earlier place and a branch, by some of its commits and its dirty files. */
export async function readChanges(
  run: GitRun,
  { state, documents }: BranchReading,
  earlier: Documents,
  commits: readonly LogEntry[],
): Promise<BranchChanges> {
  const paths = planPathsAmong(run, [...commits.flatMap(({ paths }) => paths), ...(state.worktree?.dirty ?? [])]);
  if (paths.length === 0) return NO_CHANGES;
  const [before, after] = await Promise.all([
    run.dialect.listChanged(earlier, paths, documents),
    run.dialect.listChanged(documents, paths, earlier),
  ]);
  const origins = pairUnits(after.units, before.units);
  const whole = async (unit: Unit, at: Documents) => (await readCopy(run, { unit, documents: at, branch })).unit;
  const branch = labelOf(state);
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
