// Whether a turn was interrupted, on each branch where one could have been.
import {
  classifyBranch,
  classifyUnphased,
  reconcile,
  type UnitFacts as CrashFacts,
  type Recovery,
} from '@workflow-status/crash-recovery';
import type { Verb } from '@workflow-status/envelope-schema';
import { actionOf, type Action } from '../../model/action.js';
import type { CrashRow } from '../../model/assessment.js';
import { isLeftover, refOf, type BranchFacts, type BranchState } from '../../model/branch.js';
import type { Facts } from '../../model/facts.js';
import { openPullOf } from '../../model/unit-facts.js';
import { formatList } from '../../util/words.js';
import { isGated, type JudgedUnit } from '../subject.js';
import { spell } from './sentences.js';

const FORMER_UNIT: CrashFacts = { status: 'done', merged: true, gated: false, held: null, ledger: null };

/** Why an interrupted turn of the unit may not go on; null when it may. */
function whyNotResumable({
  id,
  dependencies: { unmet },
  stack,
  step,
  stepCommand,
  faulty,
  plan,
}: JudgedUnit): string | null {
  const { tasksInOrder, designWaits } = plan.policies;
  const mayDesign = !tasksInOrder && !designWaits && step.verb === 'design';
  if (unmet.length > 0 && !mayDesign && !stack) return `${id} waits for ${formatList(unmet)}`;
  if (faulty && !stepCommand) return `${id} needs its description repaired`;
  // Uncommitted work on a unit that only waits for its merge is still to be finished.
  const awaitsMerge = step.verb === undefined && (step.checking || step.need === 'merge' || step.need === 'approve');
  return stepCommand || (!tasksInOrder && (awaitsMerge || step.verb)) ? null : `${id} ${step.why}`;
}

function crashFacts(unit: JudgedUnit, { id }: BranchState): CrashFacts {
  const { status, inFlight, merged, history } = unit;
  const gated = isGated(unit);
  return {
    status: inFlight && status === 'planned' && !gated ? 'in-progress' : status,
    merged,
    gated,
    held: whyNotResumable(unit),
    ledger: history.ledgers.find(({ branch }) => branch === id)?.ledger ?? null,
  };
}

function resumeWith(unit: JudgedUnit, action: Action): CrashRow['resume'] {
  const command = spell(action, unit, unit.spelling);
  return command && { action, command };
}

/** Work on the branch as it stands. Any other verb would leave the uncommitted files behind, so the turn builds on. */
const RESUMED: readonly Verb[] = ['design', 'plan', 'build', 'finish', 'fix-ci', 'address-review'];

function resumeOf(unit: JudgedUnit, phase: string | null): CrashRow['resume'] {
  const { id, plan, stepAction, history, pr } = unit;
  const about = { unit: id, phase, pr: pr?.number };
  if (plan.policies.tasksInOrder) return resumeWith(unit, actionOf('build', about));
  if (history.finishedUncommitted) return resumeWith(unit, actionOf('commit', about));
  return resumeWith(unit, stepAction && RESUMED.includes(stepAction.verb) ? stepAction : actionOf('build', about));
}

/** A merge of the default branch, of the branch's own remote or of a dependency is one that we ask for. */
function isOurMerge({ worktree, remoteTip }: BranchState, { merged, plan, stack }: JudgedUnit): boolean {
  const merging = worktree?.merging;
  if (!merging || merged || plan.policies.tasksInOrder) return false;
  const stackedTips = plan.branches
    .filter((other) => stack?.missing.includes(refOf(other) ?? ''))
    .map(({ tip }) => tip);
  return merging.fromDefault || merging.heads.every((head) => head === remoteTip || stackedTips.includes(head));
}

function classify(branch: BranchFacts, units: readonly JudgedUnit[], { git, plans }: Facts): CrashRow {
  const { name, worktree, unpushed, published, lock, ofFormerUnit } = branch;
  const open = units.filter(({ merged }) => !merged);
  const unit =
    open.find(({ stepCommand, dependencies }) => stepCommand && dependencies.unmet.length === 0) ?? open[0] ?? units[0];
  const dirtyWork = new Set(branch.dirtyWork);
  const inOrder = (unit ? [unit.plan] : plans).every(({ policies }) => policies.tasksInOrder);
  const row = (inOrder ? classifyBranch : classifyUnphased)({
    branch: name,
    worktree: worktree && !worktree.current ? worktree.path : null,
    operation: worktree?.operation ?? null,
    dirty: worktree?.dirty ?? [],
    unmerged: worktree?.unmerged ?? [],
    isWork: (path) => dirtyWork.has(path),
    unpushed: isLeftover(branch) ? 0 : unpushed,
    pushedBefore: published,
    hasRemote: git.hasRemote,
    unit: unit ? crashFacts(unit, branch) : ofFormerUnit ? FORMER_UNIT : null,
  });
  const evidence = lock?.holderGone ? `${row.evidence}; the holder of its lock is gone` : row.evidence;
  if (unit && isOurMerge(branch, unit)) {
    const resume = resumeWith(unit, actionOf('resolve-conflict', { unit: unit.id, pr: openPullOf(unit)?.number }));
    if (resume) return { ...row, verdict: 'RESUMABLE', cause: null, evidence, on: branch, unit: unit.ref, resume };
  }
  const resume = unit && row.verdict === 'RESUMABLE' ? resumeOf(unit, row.phase) : null;
  return { ...row, evidence, on: branch, unit: unit?.ref ?? null, resume };
}

/** Looks at the checkout, at every worktree on a unit's branch, and at every local branch of an unmerged unit. */
export function findCrashes(
  facts: Facts,
  units: readonly JudgedUnit[],
  unitsOn: (branch: BranchState) => readonly JudgedUnit[],
  busy: ReadonlySet<string>,
): Recovery<CrashRow> {
  const { branches } = facts.plans[0];
  const inPlay = ({ merged, dormant }: JudgedUnit, branch: BranchFacts) =>
    branch.worktree !== null || (branch.local !== null && !merged && !dormant && !isLeftover(branch));
  const places = [
    ...branches.slice(0, 1),
    ...units.flatMap((unit) => unit.branches.filter((branch) => inPlay(unit, branch))),
    ...facts.plans
      .flatMap((plan) => plan.branches)
      .filter(({ worktree, ofFormerUnit }) => worktree !== null && ofFormerUnit),
  ];
  const rows = [...new Map(places.map((branch) => [branch.id, branch])).values()]
    .filter(({ id }) => !busy.has(id))
    .map((branch) => classify(branch, unitsOn(branch), facts));
  // A clean place of no unit has no row.
  return reconcile(rows.filter(({ unit, verdict }) => unit !== null || verdict !== 'CLEAN'));
}
