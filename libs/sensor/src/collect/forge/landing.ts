// What the commits say of a pull request that the forge calls merged.
import type { Pull } from '@workflow-status/forge-client';
import type { Landing } from '../../model/facts.js';
import { isWorkPath } from '../../model/paths.js';
import type { Unit } from '../../model/unit.js';
import { present } from '../../util/collections.js';
import type { GitRun } from '../run.js';
import { findAt } from '../units/copies.js';

/** How many versions of a unit's description are searched for one that was finished. */
const MAX_VERSIONS = 100;

async function wasFinished(run: GitRun, tip: string, unit: Unit): Promise<boolean> {
  const { repo } = run;
  for (const { sha } of await repo.git.commitsTouching(tip, [unit.source.file, ...unit.paths], MAX_VERSIONS)) {
    const copy = await findAt(run, repo.documentsAt(sha), unit);
    if (copy?.proves === 'merged') return true;
    if (!copy) break;
  }
  return false;
}

/** The paths that a pull request changed, or null when neither its head nor its merge is here. */
async function pathsOf({ repo }: GitRun, head: string | null, merge: string | null): Promise<string[] | null> {
  const own = head === null ? [] : await repo.commitsOf(head);
  if (own.length > 0) return own.flatMap(({ paths }) => paths);
  const later = head && !merge && repo.defaultBranch ? await repo.git.log([repo.defaultBranch.tip], [head]) : [];
  const last = merge ?? later.find(({ parents }) => parents.indexOf(head ?? '') > 0)?.sha ?? head;
  const parent = last === null ? undefined : (await repo.git.commit(last))?.parents[0];
  return last === null || parent === undefined ? null : repo.changedPaths(parent, last);
}

export async function readLanding(run: GitRun, pull: Pull, onDefault: Unit | null): Promise<Landing> {
  const { git, head, defaultBranch } = run.repo;
  const find = async (sha: string | null | undefined) => (sha ? ((await git.commit(sha))?.sha ?? null) : null);
  const [pullHead, merge] = await Promise.all([find(pull.headSha), find(pull.mergeSha)]);
  async function holds(commit: string | null | undefined): Promise<boolean | null> {
    if (!commit) return null;
    const answers = await Promise.all([merge, pullHead].filter(present).map((sha) => git.isAncestor(sha, commit)));
    // A squash leaves the head out of the default branch, so only the merge commit can say no.
    return answers.includes(true) || (pull.mergeSha && !git.location.shallow ? false : null);
  }
  const unproven = onDefault?.proves !== 'merged';
  const [inDefault, inHead, earlier, finished, paths] = await Promise.all([
    unproven ? holds(defaultBranch?.tip) : true,
    holds(head),
    pullHead && head && pullHead !== head ? run.repo.commitsOf(pullHead) : [],
    unproven && onDefault && defaultBranch ? wasFinished(run, defaultBranch.tip, onDefault) : false,
    unproven && !run.dialect.process ? pathsOf(run, pullHead, merge) : null,
  ]);
  return {
    wasFinished: finished,
    inDefault,
    inHead,
    isHead: head !== null && head === merge,
    headIsEarlier: earlier.some(({ sha }) => sha === head),
    hadWork: paths && paths.some((path) => isWorkPath(run, path)),
  };
}
