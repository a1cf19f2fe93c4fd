// Whether a unit is merged. The plan and the forge make claims; where the commits contradict one, the commits win.
import type { Pull } from '@workflow-status/forge-client';
import { holdsWork, isLeftover, type BranchFacts } from '../../model/branch.js';
import type { ForgeFacts } from '../../model/facts.js';
import type { Policies } from '../../model/policies.js';
import type { Landing, MergeState, PullFacts, UnitPull } from '../../model/unit-facts.js';
import { countTasks, type Unit } from '../../model/unit.js';
import { commitsAfter } from '../../util/commits.js';
import type { Run } from '../run.js';
import { holdsHead, ownPull, type PullCandidates, type PullContext } from './own-pull.js';

export interface MergeEvidence extends PullCandidates {
  /** What the commits say about its merged pull request. */
  landing: Landing | null;
  /** No commit has the plan, and the unit has an unmerged branch with work. Its `done` then proves no merge. */
  planUntracked: boolean;
}

export interface MergeVerdict extends Pick<PullFacts, 'rejected' | 'stranded'> {
  merge: MergeState;
  pr: UnitPull | null;
  /** Its pull request that merged only a part of it. */
  partial: Pull | null;
}

export interface MergeContext extends PullContext {
  policies: Policies;
  defaultBranch: string | null;
}

export const mergeContext = ({ policies, repos, repo }: Run, forge: ForgeFacts): MergeContext => ({
  policies,
  forge,
  repos,
  defaultBranch: repo?.defaultBranch?.name ?? null,
});

export const isMerged = (state: MergeState): boolean => state === 'merged' || state === 'merged-by-row';

const intoOtherBranch = ({ baseRef }: Pull, defaultBranch: string | null | undefined) =>
  Boolean(baseRef && defaultBranch && baseRef !== defaultBranch);

/** A unit whose row is gone had merged if its last row said so, or a pull request of its own merged. */
export const isFormerMerged = (unit: Unit, pulls: readonly Pull[], defaultBranch: string | undefined): boolean =>
  unit.proves === 'merged' || pulls.some((pull) => pull.state === 'merged' && !intoOtherBranch(pull, defaultBranch));

const isMarkedFinished = ({ unit, onDefault }: MergeEvidence) =>
  onDefault?.proves === 'merged' && unit.status === 'done';

/** The default branch's plan has the unit finished, and nothing speaks against that. */
const isFinished = (facts: MergeEvidence) =>
  isMarkedFinished(facts) && !facts.landing?.reverted && !facts.planUntracked;

/** The plan still shows work to do, in the copy that has the pull request's changes. */
function hasWorkLeft({ unit, onDefault, landing }: MergeEvidence): boolean {
  const copy = landing?.inDefault && onDefault ? onDefault : unit;
  const { done, total } = countTasks(copy.tasks.length > 0 ? copy : unit);
  return copy.status !== 'done' && (copy.status === 'in-progress' || done < total);
}

/** A branch with commits after the head of its merged pull request, which the default branch lacks. */
function strandedOn({ branches }: MergeEvidence, pull: Pull): BranchFacts | null {
  const hasLater = (branch: BranchFacts) =>
    commitsAfter(branch.commits, pull.headSha).some(({ paths }) => paths.length > 0);
  return branches.find((branch) => !branch.takenIn && holdsHead(branch, pull) && hasLater(branch)) ?? null;
}

/** The merge is here and left the unit unfinished. What finished it came later, and only its branch has that. */
function wasPartial(facts: MergeEvidence, pull: Pull): boolean {
  const { unit, onDefault, landing } = facts;
  const finishedLater = unit.status === 'done' && onDefault?.status !== 'done';
  return finishedLater && landing?.inDefault === true && strandedOn(facts, pull) !== null;
}

/** Why a merged pull request no longer speaks for its unit, if it does not. */
function whyVoid(facts: MergeEvidence, pull: Pull, { policies, defaultBranch }: MergeContext): string | null {
  const { number } = pull;
  const { landing, onDefault, unit } = facts;

  if (isMarkedFinished(facts) && !landing?.reverted) return null;
  if (landing?.wasFinished || (onDefault?.proves === 'merged' && !landing?.reverted))
    return `PR #${number} merged, but the unit has been reverted or reopened since${landing?.wasFinished ? ` on ${defaultBranch}` : ''}`;
  if (landing?.reverted) return `PR #${number} merged, but has been reverted since on ${defaultBranch}`;
  if (landing?.plannedLater && unit.pr?.number !== number)
    return `PR #${number} merged before the unit was in the plan`;
  if (policies.mergeNeedsDoneStatus)
    return wasPartial(facts, pull) ? `PR #${number} merged before the unit was done` : null;
  if (landing?.hadWork === false) return `PR #${number} changed nothing but the plan`;
  return landing?.hadWork || unit.status === 'done' ? null : `what the merged PR #${number} changed is not known here`;
}

function afterMerge(facts: MergeEvidence, pull: Pull, { policies, defaultBranch }: MergeContext): MergeState {
  if (isFinished(facts)) return 'merged';
  if (intoOtherBranch(pull, defaultBranch) && !facts.landing?.inDefault) return 'merged-elsewhere';
  const done = facts.unit.status === 'done';
  if (policies.mergeNeedsDoneStatus) {
    if (done) return 'merged';
    return facts.branchPulls.some(({ state }) => state === 'open') ? 'unfinished' : 'stale-row';
  }
  const goesOn = facts.branches.some((other) => !isLeftover(other) && holdsWork(other) && !holdsHead(other, pull));
  if (!goesOn || (pull.headSha === null && facts.branches.every(({ name }) => name === pull.headRef))) return 'merged';
  return done ? 'unproven' : 'unfinished';
}

function stateOf(facts: MergeEvidence, pr: UnitPull | null, context: MergeContext): MergeState {
  const pull = pr?.pull;
  if (pull?.state === 'merged') return afterMerge(facts, pull, context);
  if (facts.unit.status !== 'done') return 'unfinished';
  // Where work goes on in the default branch too, a later pull request of the same name reopens nothing.
  const overruled =
    pull && (!context.policies.workOnDefaultBranch || pr.number === facts.unit.pr?.number || !isFinished(facts));
  if (overruled) return pull.state === 'open' ? 'pr-open' : 'pr-closed';
  if (isMarkedFinished(facts) && facts.landing?.reverted && !facts.branch?.hasWork) return 'reverted';
  return isFinished(facts) ? 'merged-by-row' : 'unproven';
}

export function judgeMerge(facts: MergeEvidence, context: MergeContext): MergeVerdict {
  const { pr: claimed, rejected } = ownPull(facts, context);
  const merged = claimed?.pull?.state === 'merged' ? claimed.pull : null;
  const voided = merged && whyVoid(facts, merged, context);
  const isPartial =
    merged &&
    !voided &&
    !context.policies.mergeNeedsDoneStatus &&
    !intoOtherBranch(merged, context.defaultBranch) &&
    hasWorkLeft(facts);
  const pr = voided || isPartial ? null : claimed;
  const merge = stateOf(facts, pr, context);
  return {
    merge,
    pr,
    partial: isPartial ? merged : null,
    rejected: voided ? [...rejected, voided] : rejected,
    stranded: merged && merge === 'merged' ? strandedOn(facts, merged) : null,
  };
}
