// Where the plan only says open or closed, a unit's pull request and branch show how far it is.
import type { Pull } from '@workflow-status/forge-client';
import { holdsWork, isLeftover } from '../../model/branch.js';
import type { Unit } from '../../model/unit.js';
import { unique } from '../../util/collections.js';
import { judgeMerge, type MergeContext, type MergeEvidence } from './merge-state.js';

/** The pull requests that close a unit's issue, with those found otherwise, less what merged before it was reopened. */
export function pullsOfIssue({ issues = [], reopenedAt = '' }: Unit, found: Pull[], all: readonly Pull[]): Pull[] {
  const closing = all.filter(({ closes }) => issues.some((issue) => closes?.includes(issue)));
  const isOutdated = ({ state, mergedAt }: Pull) =>
    state === 'merged' && reopenedAt !== '' && (mergedAt ?? '') <= reopenedAt;
  return unique([...found, ...closing]).filter((pull) => !isOutdated(pull));
}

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
