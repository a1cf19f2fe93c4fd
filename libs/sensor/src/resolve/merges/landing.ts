// What the commits say of a pull request that the forge calls merged.
import type { Pull } from '@workflow-status/forge-client';
import { isWorkPath } from '../../model/paths.js';
import { describedIn } from '../../model/status-files.js';
import type { Landing } from '../../model/unit-facts.js';
import type { Unit } from '../../model/unit.js';
import { present } from '../../util/collections.js';
import { findAt, lastFinished } from '../copies/copies.js';
import { pairUnits } from '../copies/pair-units.js';
import type { GitRun } from '../run.js';

/** The paths that a pull request changed, or null when neither its head nor its merge is here. */
async function pathsOf({ repo }: GitRun, head: string | null, merge: string | null): Promise<string[] | null> {
  const own = head === null ? [] : await repo.commitsOf(head);
  if (own.length > 0) return own.flatMap(({ paths }) => paths);
  const later = head && !merge && repo.defaultBranch ? await repo.log([repo.defaultBranch.tip], [head]) : [];
  const last = merge ?? later.find(({ parents }) => parents.indexOf(head ?? '') > 0)?.sha ?? head;
  const parent = last === null ? undefined : (await repo.commit(last))?.parents[0];
  return last === null || parent === undefined ? null : repo.changedPaths(parent, last);
}

/** Whether the last commit to touch the work of a merge put all of it back as it was, and changed no other work. */
async function isReverted(run: GitRun, merge: string, tip: string): Promise<boolean> {
  const { repo } = run;
  const workBetween = async (from: string | undefined, to: string) =>
    from === undefined ? [] : (await repo.changedPaths(from, to)).filter((path) => isWorkPath(run, path));
  const before = (await repo.commit(merge))?.parents[0];
  const work = await workBetween(before, merge);
  const differing = new Set(await workBetween(before, tip));
  if (work.length === 0 || work.some((path) => differing.has(path))) return false;
  const [last] = await repo.commitsTouching(tip, work, 1);
  // A file that has moved is gone as well, but then another has come.
  return last !== undefined && (await workBetween(last.parents[0], last.sha)).every((path) => work.includes(path));
}

/** Whether a commit after `since` both finished a unit in the plan and brought in work. */
async function isBuiltSince(run: GitRun, since: string, tip: string, unit: Unit): Promise<boolean> {
  const { repo } = run;
  const isFinishedAt = async (sha: string) => (await findAt(run, repo.documentsAt(sha), unit))?.proves === 'merged';
  const paths = [...describedIn(unit), ...unit.paths];
  for (const {
    sha,
    parents: [parent = since],
  } of await repo.commitsTouching(tip, paths, Infinity, { since }))
    if (!(await isFinishedAt(parent)))
      return (await isFinishedAt(sha)) && ((await repo.commitPaths(sha)) ?? []).some((path) => isWorkPath(run, path));
  return false;
}

/** Whether a recent commit says that it reverts a pull request, and that work was neither touched nor built again. */
async function isRevertedByName(run: GitRun, { number, mergeSha, headSha }: Pull, unit: Unit | null): Promise<boolean> {
  const { repo } = run;
  const reverts = await run.reverts();
  const revert = [mergeSha, headSha, `#${number}`].map((name) => reverts.get(name ?? '')).find(present);
  if (!revert || !repo.defaultBranch) return false;
  // Where a merge needs the status `done`, later edits of the same files are a new attempt until that status is back.
  if (run.policies.mergeNeedsDoneStatus && !unit?.proves && !repo.defaultBranch.divergedLocal) return true;
  const undone = ((await repo.commitPaths(revert.landedIn)) ?? []).filter((path) => isWorkPath(run, path));
  async function standsOn(tip: string, since: string): Promise<boolean> {
    const touched = new Set(await repo.changedPaths(since, tip));
    return undone.some((path) => !touched.has(path)) && !(unit?.proves && (await isBuiltSince(run, since, tip, unit)));
  }
  // A local default branch that has diverged may have landed the work again.
  const { tip, divergedLocal } = repo.defaultBranch;
  const tips = divergedLocal && (await repo.isAncestor(revert.landedIn, divergedLocal)) ? [tip, divergedLocal] : [tip];
  return (await Promise.all(tips.map((each) => standsOn(each, revert.landedIn)))).every(Boolean);
}

/** Whether the unit came into the plan after a merge, under whatever name. */
async function isPlannedAfter(run: GitRun, merge: string, tip: string, unit: Unit): Promise<boolean> {
  const atMerge = run.repo.documentsAt(merge);
  // A plan that git ignores is in no commit.
  if ((await findAt(run, atMerge, unit)) || !(await findAt(run, run.repo.documentsAt(tip), unit))) return false;
  const [then, now] = await Promise.all([run.dialect.list(atMerge), run.dialect.list(run.repo.documentsAt(tip))]);
  if (then.problem && !then.problem.missing) return false;
  return ![...pairUnits(now.units, then.units).keys()].some(({ identity }) => identity === unit.identity);
}

export async function readLanding(run: GitRun, pull: Pull, onDefault: Unit | null): Promise<Landing> {
  const { repo } = run;
  const { head, defaultBranch } = repo;
  // Where the status need not say `done`, only the pull request's changes show whether it did the unit's work.
  const judgedByWork = !run.policies.mergeNeedsDoneStatus;
  const find = async (sha: string | null | undefined) => (sha ? ((await repo.commit(sha))?.sha ?? null) : null);
  const [pullHead, merge] = await Promise.all([find(pull.headSha), find(pull.mergeSha)]);
  async function holds(commit: string | null | undefined): Promise<boolean | null> {
    if (!commit) return null;
    const answers = await Promise.all([merge, pullHead].filter(present).map((sha) => repo.isAncestor(sha, commit)));
    // After a squash no commit descends from the head, so a miss proves nothing unless the merge commit is known.
    return answers.includes(true) || (pull.mergeSha && !repo.shallow ? false : null);
  }
  const beforeMerge = merge === null ? undefined : (await repo.commit(merge))?.parents[0];
  const unproven = onDefault?.proves !== 'merged';
  const [inDefault, inHead, earlier, finished, paths] = await Promise.all([
    // An issue closes on the forge, whether or not its merge has been fetched.
    unproven || run.policies.statusFromPulls ? holds(defaultBranch?.tip) : true,
    holds(head),
    pullHead && head && pullHead !== head ? run.repo.commitsOf(pullHead) : [],
    unproven && onDefault ? lastFinished(run, onDefault, beforeMerge) : null,
    unproven && judgedByWork ? pathsOf(run, pullHead, merge) : null,
  ]);
  const tip = unproven && inDefault ? defaultBranch?.tip : undefined;
  const [revertedByName, reverted, plannedLater] = await Promise.all([
    isRevertedByName(run, pull, onDefault),
    tip && merge && judgedByWork && isReverted(run, merge, tip),
    tip && merge && onDefault && isPlannedAfter(run, merge, tip, onDefault),
  ]);
  return {
    wasFinished: finished !== null,
    reverted: revertedByName || reverted === true,
    plannedLater: plannedLater === true,
    inDefault,
    inHead,
    isHead: head !== null && head === merge,
    headIsEarlier: earlier.some(({ sha }) => sha === head),
    hadWork: paths && paths.some((path) => isWorkPath(run, path)),
  };
}
