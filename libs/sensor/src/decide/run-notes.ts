// What was assumed about the run as a whole, or could not be known.
import type { Assessment } from '../model/assessment.js';
import type { BranchFacts, Facts } from '../model/facts.js';
import { isWorkPath } from '../model/paths.js';
import { groupBy } from '../util/collections.js';
import { count, some } from '../util/words.js';
import { isDirty, isLocked } from './unit/own-branch.js';

const namesOf = (branches: readonly BranchFacts[]) => branches.map(({ name }) => name ?? 'a detached HEAD');

function* sourceNotes({ forge, otherPlans, dialect }: Facts): Generator<string> {
  if (forge.kind === 'skipped')
    yield `forge not read, since ${forge.why}: pull requests and issues are unknown, and merges are taken from the default branch`;
  if (otherPlans.length > 0)
    yield `the ${dialect.name} plan is read; there is also a plan for ${otherPlans.join(', ')}, which --dialect selects`;
}

function* repositoryNotes({ git }: Facts): Generator<string> {
  if (git.problem) return;
  if (git.head === null) yield 'the checked-out branch has no commits yet: commit the roadmap and its documents';
  else if (!git.defaultBranch)
    yield 'no default branch was found (origin/HEAD, main, master), so no row proves a merge: name it with --default-branch';
  if (git.shallow) yield 'this is a shallow clone, so some history is unknown: git fetch --unshallow';
  if (git.unsteady) yield 'git was still changing the repository while it was read, or a lock file is stale: ask again';
  for (const { branch, remedy } of git.lostWorktrees) {
    const worktree = `the worktree for ${branch ?? 'a detached HEAD'}`;
    yield remedy === 'prune'
      ? `the folder of ${worktree} is gone: git worktree prune`
      : `${worktree} is not read, since its link to the repository is stale: git worktree repair`;
  }
}

/** Local branches of merged units. Only those whose work is all on the default branch are safe to delete. */
function* leftoverNotes({ facts, units }: Assessment): Generator<string> {
  const needed = new Set(units.flatMap((unit) => (unit.merged ? (unit.stranded ?? []) : unit.facts.branches)));
  const ofMerged = new Set([
    ...units.flatMap((unit) => (unit.merged ? unit.facts.branches : [])),
    ...facts.git.branches.filter(({ unlisted }) => unlisted === 'former'),
  ]);
  const heads = new Set(units.map(({ merge, pr }) => (merge === 'merged' ? pr?.pull?.headSha : null)));
  const local = [...ofMerged].filter((branch) => branch.local !== null && !branch.isDefault && !needed.has(branch));
  const isSpent = ({ takenIn, commits, tip }: BranchFacts) =>
    takenIn || heads.has(tip) || commits.every(({ paths }) => !paths.some((path) => isWorkPath(facts, path)));
  const spent = local.filter((branch) => isSpent(branch) && !isDirty(branch) && !isLocked(branch));
  const doubtful = local.filter((branch) => !isSpent(branch));
  if (spent.length > 0)
    yield `${count(spent.length, 'leftover branch', 'leftover branches')} of merged units: ${some(namesOf(spent), 5)}`;
  if (doubtful.length > 0)
    yield `${some(namesOf(doubtful), 5)} may hold stranded work: the unit is merged or gone, but ${facts.git.defaultBranch?.name} lacks some of the commits`;
}

function* branchNotes({ facts: { git, dialect }, units, checkedOut, unknownBusy }: Assessment): Generator<string> {
  const adding = git.branches.filter(({ unlisted }) => unlisted !== 'former' && unlisted.length > 0);
  const [only] = adding;
  if (only && adding.length === 1)
    yield `${namesOf(adding).join()} adds ${some([...only.unlisted])} without beginning them, so they are not listed`;
  else if (only) yield `${some(namesOf(adding), 5)} add units without beginning them, and those are not listed`;

  for (const [branch, stashes] of groupBy(git.stashes, (name) => name)) {
    const unit = units.find(
      ({ merged, facts }) => !merged && facts.branches.some(({ name }) => name !== null && name === branch),
    );
    if (unit)
      yield `${unit.id}: ${count(stashes.length, 'stash', 'stashes')} made on ${branch} may hold work: git stash list`;
  }
  const dirty = git.branches[0]?.worktree?.dirty ?? [];
  if (!dialect.process && !checkedOut && dirty.length > 0)
    yield `${count(dirty.length, 'uncommitted file')} here ${dirty.length === 1 ? 'advances' : 'advance'} no unit: ${some([...dirty])}`;
  for (const name of unknownBusy) yield `--busy names '${name}', which is no unit or branch here`;
}

export function runNotes(assessment: Assessment): string[] {
  const { facts } = assessment;
  return [
    ...(facts.setup?.notes ?? []),
    ...sourceNotes(facts),
    ...repositoryNotes(facts),
    ...leftoverNotes(assessment),
    ...branchNotes(assessment),
  ];
}
