// Whether a turn was interrupted, on each branch where one could have been.
import {
  classifyBranch,
  classifyUnphased,
  reconcile,
  type Recovery,
  type UnitFacts,
} from '@workflow-status/crash-recovery';
import { actionOf } from '../../model/action.js';
import type { CrashRow, JudgedUnit } from '../../model/assessment.js';
import type { Dialect } from '../../model/dialect.js';
import type { BranchFacts, Facts } from '../../model/facts.js';
import { isWorkPath } from '../../model/paths.js';
import { some } from '../../util/words.js';
import { isLeftover } from './own-branch.js';
import { spell } from './spell.js';

const FORMER_UNIT: UnitFacts = { status: 'done', merged: true, gated: false, held: null, ledger: null };

function whyHeld(
  { id, edges, step, stepCommand, faulty }: JudgedUnit,
  { process, designWaits }: Dialect,
): string | null {
  const phased = process !== undefined;
  const mayDesign = !phased && !designWaits && step.verb === 'design';
  if (edges.unmet.length > 0 && !mayDesign) return `${id} waits for ${some(edges.unmet)}`;
  if (faulty && !stepCommand) return `${id} needs its description repaired`;
  // Uncommitted work on a unit that only waits for its merge is still to be finished.
  const awaitsMerge = step.verb === undefined && (step.need === 'merge' || step.need === 'approve');
  return stepCommand || (!phased && (awaitsMerge || step.verb)) ? null : `${id} ${step.why}`;
}

function crashFacts(unit: JudgedUnit, branch: BranchFacts, dialect: Dialect): UnitFacts {
  const { status, inFlight, merged, gated, facts } = unit;
  return {
    status: inFlight && status === 'planned' && !gated ? 'in-progress' : status,
    merged,
    gated,
    held: whyHeld(unit, dialect),
    ledger: facts.ledgers.get(branch) ?? null,
  };
}

/** A turn that designed or planned goes on with that. Any other goes on building. */
function resumeOf(unit: JudgedUnit, phase: string | null, facts: Facts): CrashRow['resume'] {
  const own = facts.dialect.process || unit.stepAction?.verb === 'open-pr' ? null : unit.stepAction;
  const action = own ?? actionOf('build', { unit: unit.id, phase, pr: unit.pr?.number });
  const command = spell(action, unit, facts);
  return command && { action, command };
}

function classify(branch: BranchFacts, units: readonly JudgedUnit[], facts: Facts): CrashRow {
  const { name, worktree, unpushed, published, lock, unlisted } = branch;
  const phased = facts.dialect.process !== undefined;
  const open = units.filter(({ merged }) => !merged);
  const unit = open.find(({ stepCommand, edges }) => stepCommand && edges.unmet.length === 0) ?? open[0] ?? units[0];
  const ofUnit = unit ? crashFacts(unit, branch, facts.dialect) : unlisted === 'former' ? FORMER_UNIT : null;
  const row = (phased ? classifyBranch : classifyUnphased)({
    branch: name,
    worktree: worktree && !worktree.current ? worktree.path : null,
    operation: worktree?.operation ?? null,
    dirty: worktree?.dirty ?? [],
    unmerged: worktree?.unmerged ?? [],
    isWork: (path) => isWorkPath(facts, path),
    unpushed: isLeftover(branch) ? 0 : unpushed,
    pushedBefore: published,
    hasRemote: facts.git.hasRemote,
    unit: ofUnit,
  });
  const evidence = lock?.holderGone ? `${row.evidence}; the holder of its lock is gone` : row.evidence;
  const resume = unit && row.verdict === 'RESUMABLE' ? resumeOf(unit, row.phase, facts) : null;
  return { ...row, evidence, on: branch, unit: unit?.index ?? null, resume };
}

/** The checkout; every worktree on a unit's branch; and every local branch of an unmerged unit. */
export function findCrashes(
  facts: Facts,
  units: readonly JudgedUnit[],
  unitsOn: (branch: BranchFacts) => readonly JudgedUnit[],
  busy: ReadonlySet<BranchFacts>,
): Recovery<CrashRow> {
  const { branches } = facts.git;
  const inPlay = ({ merged, dormant }: JudgedUnit, branch: BranchFacts) =>
    branch.worktree !== null || (branch.local !== null && !merged && !dormant && !isLeftover(branch));
  const places = new Set([
    ...branches.slice(0, 1),
    ...units.flatMap((unit) => unit.facts.branches.filter((branch) => inPlay(unit, branch))),
    ...branches.filter(({ worktree, unlisted }) => worktree !== null && unlisted === 'former'),
  ]);
  const rows = [...places]
    .filter((branch) => !busy.has(branch))
    .map((branch) => classify(branch, unitsOn(branch), facts));
  // A clean place of no unit has no row.
  return reconcile(rows.filter(({ unit, verdict }) => unit !== null || verdict !== 'CLEAN'));
}
