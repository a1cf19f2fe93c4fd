// Where the plan only says open or closed, a unit's pull request and branch show how far it is.
import type { Pull } from '@workflow-status/forge-client';
import { holdsWork, isLeftover } from '../../model/branch.js';
import type { Unit } from '../../model/unit.js';
import { judgeMerge, type MergeContext, type MergeEvidence } from './merge-state.js';

export const closes = (pull: Pull, { issues = [] }: Unit): boolean =>
  issues.some((issue) => pull.closes?.includes(issue));

export function withStatusFromPull(evidence: MergeEvidence, context: MergeContext): Unit {
  const { unit, branch } = evidence;
  if (unit.status === 'done' || unit.shelved) return unit;
  const built: Unit = { ...unit, status: 'done' };
  const { merge, pr } = judgeMerge({ ...evidence, unit: built }, context);
  const pull = pr?.pull;
  if (pull?.state === 'open' && pull.draft)
    return { ...unit, status: 'in-progress', statusReason: `its PR #${pull.number} is a draft` };
  if (pull && pull.state !== 'closed' && merge !== 'unproven')
    return { ...built, statusReason: `its PR #${pull.number} is ${pull.state}` };
  if (!branch || branch.isDefault || isLeftover(branch) || !holdsWork(branch)) return unit;
  const begun: Unit = { ...unit, status: 'in-progress', statusReason: 'its branch has work' };
  // Someone has turned this work down, so an agent must not offer it again.
  return pull?.state === 'closed'
    ? {
        ...begun,
        forPeople: `had its PR #${pull.number} closed unmerged: reopen that, or delete the branch to start again`,
      }
    : begun;
}
