// Whether a turn was interrupted, on each branch where one could have been.
import {
  classifyBranch,
  classifyUnphased,
  reconcile,
  type UnitFacts as CrashFacts,
  type Recovery,
} from '@workflow-status/crash-recovery';
import { actionOf } from '../../model/action.js';
import type { CrashRow } from '../../model/assessment.js';
import { isLeftover, type BranchFacts, type BranchState } from '../../model/branch.js';
import type { Facts } from '../../model/facts.js';
import { formatList } from '../../util/words.js';
import { isGated, type JudgedUnit } from '../subject.js';
import { spell } from './sentences.js';

const FORMER_UNIT: CrashFacts = { status: 'done', merged: true, gated: false, held: null, ledger: null };

/** Why an interrupted turn of the unit may not go on; null when it may. */
function whyNotResumable({ id, dependencies: { unmet }, step, stepCommand, faulty, plan }: JudgedUnit): string | null {
  const { tasksInOrder, designWaits } = plan.policies;
  const mayDesign = !tasksInOrder && !designWaits && step.verb === 'design';
  if (unmet.length > 0 && !mayDesign) return `${id} waits for ${formatList(unmet)}`;
  if (faulty && !stepCommand) return `${id} needs its description repaired`;
  // Uncommitted work on a unit that only waits for its merge is still to be finished.
  const awaitsMerge = step.verb === undefined && (step.need === 'merge' || step.need === 'approve');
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

/** A turn that designed or planned goes on with that. Any other goes on building. */
function resumeOf(unit: JudgedUnit, phase: string | null): CrashRow['resume'] {
  const own = unit.plan.policies.tasksInOrder || unit.stepAction?.verb === 'open-pr' ? null : unit.stepAction;
  const action = own ?? actionOf('build', { unit: unit.id, phase, pr: unit.pr?.number });
  const command = spell(action, unit);
  return command && { action, command };
}

function classify(branch: BranchFacts, units: readonly JudgedUnit[], { git, plans }: Facts): CrashRow {
  const { name, worktree, unpushed, published, lock, ofFormerUnit } = branch;
  const open = units.filter(({ merged }) => !merged);
  const unit =
    open.find(({ stepCommand, dependencies }) => stepCommand && dependencies.unmet.length === 0) ?? open[0] ?? units[0];
  const dirtyWork = new Set(branch.dirtyWork);
  const row = ((unit?.plan ?? plans[0]).policies.tasksInOrder ? classifyBranch : classifyUnphased)({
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
    ...branches.filter(({ worktree, ofFormerUnit }) => worktree !== null && ofFormerUnit),
  ];
  const rows = [...new Map(places.map((branch) => [branch.id, branch])).values()]
    .filter(({ id }) => !busy.has(id))
    .map((branch) => classify(branch, unitsOn(branch), facts));
  // A clean place of no unit has no row.
  return reconcile(rows.filter(({ unit, verdict }) => unit !== null || verdict !== 'CLEAN'));
}
