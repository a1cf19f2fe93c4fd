import type { BranchState } from '../../model/branch.js';
import { isWorkPath } from '../../model/paths.js';
import type { GitRun } from '../run.js';

/**
 * Whether a branch's work has reached the default branch. Work that was reverted there did too, even if the plan was
 * edited otherwise when it landed. The branch then says nothing about its unit.
 */
export async function isTakenIn(run: GitRun, { tip, fork, commits }: BranchState): Promise<boolean> {
  const { repo, dialect } = run;
  if (tip === null || !repo.defaultBranch) return false;
  if (await repo.isTakenIn(tip)) return true;
  const work = commits.flatMap(({ paths }) => paths).filter((path) => isWorkPath(run, path));
  if (fork === null || fork === repo.defaultBranch.tip || work.length === 0) return false;
  const changed = new Set(await repo.changedPaths(fork, repo.defaultBranch.tip));
  return !work.some((path) => changed.has(path)) && repo.isTakenIn(tip, dialect.planPaths);
}
