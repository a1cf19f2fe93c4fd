// Whether built branches would merge: each with the default branch, and with each other. Only those that share a path
// are tried, so a plan with nothing built pays nothing.
import { hasCommit, type BranchState } from '../../model/branch.js';
import type { TrialFacts } from '../../model/facts.js';
import type { History } from '../../model/readers.js';
import { present } from '../../util/collections.js';
import { compareText } from '../../util/words.js';
import type { UnitEvidence } from '../units/unit-evidence.js';
import { isMerged } from './merge-state.js';

export const MAX_BRANCHES_TRIED = 50;
export const MAX_PAIRS_TRIED = 200;

export interface Trials extends TrialFacts {
  /** The paths in which each branch conflicts with the default branch, by the branch's id. */
  withDefault: ReadonlyMap<string, readonly string[]>;
}

interface Built {
  id: string;
  tip: string;
  fork: string;
  branch: BranchState;
  paths: ReadonlySet<string>;
}

/** A unit, with the files that its branch changes. */
type Candidate = Pick<UnitEvidence, 'unit' | 'merge' | 'branch'> & { paths: readonly string[] | undefined };

export const NO_TRIALS: Trials = { pairs: [], untried: [], withDefault: new Map() };

/** The branches of built units, newest first. */
function builtBranches(units: readonly Candidate[]): Built[] {
  const built = units.flatMap(({ unit, merge, branch, paths }) => {
    if (
      isMerged(merge) ||
      unit.status !== 'done' ||
      unit.shelved ||
      !branch?.tip ||
      !branch.fork ||
      !branch.commits.length
    )
      return [];
    return { id: branch.id, tip: branch.tip, fork: branch.fork, branch, paths: new Set(paths) };
  });
  return [...new Map(built.map((item) => [item.id, item])).values()].sort((a, b) =>
    compareText(b.branch.date ?? '', a.branch.date ?? ''),
  );
}

const mayClash = (a: Built, b: Built) =>
  !hasCommit(a.branch, b.tip) && !hasCommit(b.branch, a.tip) && [...a.paths].some((path) => b.paths.has(path));

export async function tryMerges(repo: History, units: readonly Candidate[]): Promise<Trials> {
  const target = repo.defaultBranch?.tip;
  const all = builtBranches(units);
  if (target === undefined) return NO_TRIALS;
  const built = all.slice(0, MAX_BRANCHES_TRIED);
  const candidates = built.flatMap((a, at) =>
    built.slice(at + 1).flatMap((b) => (mayClash(a, b) ? [[a, b] as const] : [])),
  );
  const untried = new Set<string>();
  if (all.length > built.length)
    untried.add(`only the newest ${MAX_BRANCHES_TRIED} of ${all.length} built branches are tried`);
  if (candidates.length > MAX_PAIRS_TRIED)
    untried.add(`only ${MAX_PAIRS_TRIED} of ${candidates.length} pairs of built branches are tried`);

  /** Null when git cannot tell. */
  async function conflictsOf(a: string, b: string): Promise<string[] | null> {
    const result = await repo.tryMerge(a, b);
    if (result.kind !== 'unknown') return result.kind === 'conflict' ? result.paths : [];
    untried.add(result.detail);
    return null;
  }

  const [withDefault, pairs] = await Promise.all([
    Promise.all(
      built.map(async ({ id, tip, fork, paths }) => {
        const shares = (await repo.changedPaths(fork, target)).some((path) => paths.has(path));
        const conflicts = shares ? await conflictsOf(target, tip) : [];
        return conflicts && ([id, conflicts] as const);
      }),
    ),
    Promise.all(
      candidates.slice(0, MAX_PAIRS_TRIED).map(async ([a, b]): Promise<TrialFacts['pairs'][number] | null> => {
        const conflicts = await conflictsOf(a.tip, b.tip);
        return conflicts && { branches: [a.id, b.id], conflicts };
      }),
    ),
  ]);
  return {
    withDefault: new Map(withDefault.filter(present)),
    pairs: pairs.filter(present),
    untried: [...untried].sort(),
  };
}
