// What comes next for a unit, whatever its dependencies and the state of its worktrees.
import type { Pull } from '@workflow-status/forge-client';
import type { Need, Step, Wait, Work } from '../../model/action.js';
import { branchLabel } from '../../model/branch.js';
import { cite } from '../../model/diagnostics.js';
import type { Facts } from '../../model/facts.js';
import type { HoldCode } from '../../model/hold.js';
import type { UnitFacts } from '../../model/unit-facts.js';
import { firstResult } from '../../util/collections.js';
import type { PlannedUnit } from '../subject.js';

type Rule = (unit: PlannedUnit, facts: Facts) => Step | null;

const waits = (code: HoldCode, need: Need | null, why: string): Wait => ({ code, need, why });

const needsRepair = (code: HoldCode, why: string, detail: string): Wait => ({
  ...waits(code, 'repair', why),
  blocker: { kind: 'substrate', detail },
});

const outOfPlay: Rule = ({ merged, carrier, unit: { shelved, defect } }) => {
  if (merged) return waits('awaiting-merge', null, 'is merged');
  if (shelved) return waits('shelved', null, `is ${shelved}`);
  if (defect) return waits('defect', 'repair', defect.why);
  return carrier === null ? null : waits('carried', null, `is carried by ${carrier}`);
};

const forgeDisagrees: Rule = ({ merge, pr, status, origins }, { git }) => {
  if (!pr) return null;
  const where = cite(origins.status);
  if (merge === 'merged-elsewhere') {
    const why = `waits for ${pr.pull?.baseRef}, into which PR #${pr.number} merged, to reach ${git.defaultBranch?.name}`;
    return waits('merged-elsewhere', 'merge', why);
  }
  if (merge === 'stale-row') {
    const remedy = 'Set it to done, or link the PR that is still to come';
    return needsRepair(
      'stale-row',
      'has a stale row',
      `${where}: the row says ${status}, but PR #${pr.number} is merged. ${remedy}`,
    );
  }
  if (merge !== 'pr-closed') return null;
  return needsRepair(
    'pull-closed',
    'had its PR closed unmerged',
    `${where}: the row says done, but PR #${pr.number} was closed without a merge. Reopen it, link its successor, or change the status`,
  );
};

/** In a clone of one branch, units that were merged long ago would look unfinished. */
const mergeUnknowable: Rule = ({ merge, branch }, { git }) => {
  if (merge !== 'unproven' || branch !== null || git.defaultBranch !== null) return null;
  const lacking = git.head === null ? 'a first commit on the' : 'a';
  return waits(
    'no-default-branch',
    'repair',
    `is done, and only ${lacking} default branch could show whether it is merged`,
  );
};

const unreadable: Rule = ({ unit, branch }) => {
  if (branch?.unreadable) {
    const name = branchLabel(branch.name);
    return needsRepair(
      'unreadable',
      `cannot be read on ${name}`,
      `on ${name}, ${branch.unreadable}. The next step is unknown`,
    );
  }
  if (!unit.unreadable?.length) return null;
  return needsRepair(
    'unreadable',
    'has an unreadable ledger',
    `${unit.unreadable.join(', ')} cannot be read, so the next step is unknown. Repair it as the diagnostics say`,
  );
};

const ownWork: Rule = ({ ownStep }) => ownStep;

const unpublished: Rule = ({ lacksPull, pr, branch, reviews, plan: { policies } }) => {
  if (lacksPull && (!policies.workOnDefaultBranch || (branch && !branch.isDefault)))
    return { verb: 'open-pr', why: 'is done but has no PR' };
  const pullIsRead =
    !policies.reviewsReadBranch || (reviews?.due?.verb === 'audit' && pr?.pull?.headSha !== branch?.tip);
  const behind = pullIsRead && pr?.pull?.state === 'open' && (branch?.unpushed ?? 0) > 0;
  return behind ? { verb: 'open-pr', why: `has commits that PR #${pr.number} lacks` } : null;
};

/** What the forge holds against an open pull request. */
export function forgeObjection({ number, mergeable, ci, review }: Pull): Work | null {
  if (mergeable === false) return { verb: 'resolve-conflict', why: `has a conflict in PR #${number}` };
  if (ci === 'red') return { verb: 'fix-ci', why: `has failing checks on PR #${number}` };
  return review === 'changes-requested'
    ? { verb: 'address-review', why: `has changes requested on PR #${number}` }
    : null;
}

/** Fix CI and conflicts before asking for a review. */
const forgeObjects: Rule = ({ pr }) => (pr?.pull?.state === 'open' ? forgeObjection(pr.pull) : null);

const reviewDue: Rule = ({ reviews }) => reviews?.due ?? null;

function awaitsMerge({ pr }: UnitFacts): Wait {
  if (!pr) return waits('awaiting-merge', 'merge', 'waits to be merged');
  const { number, pull } = pr;
  if (pull?.draft) return waits('draft', 'approve', `waits for the draft PR #${number} to be marked ready`);
  if (pull?.ci === 'pending')
    return { ...waits('checks-pending', null, `waits for the checks of PR #${number}`), checking: true };
  if (pull?.review === 'required') return waits('review-required', 'approve', `waits for a review of PR #${number}`);
  return waits('awaiting-merge', 'merge', `waits for PR #${number} to be merged`);
}

/** In order of precedence. */
const RULES = [outOfPlay, forgeDisagrees, mergeUnknowable, unreadable, ownWork, unpublished, forgeObjects, reviewDue];

export const stepOf = (unit: PlannedUnit, facts: Facts): Step => firstResult(RULES, unit, facts) ?? awaitsMerge(unit);
