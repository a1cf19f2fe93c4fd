// What comes next for a unit, whatever its dependencies and the state of its work trees.
import type { UnitStatus } from '@workflow-status/envelope-schema';
import type { Pull } from '@workflow-status/forge-client';
import type { Need, Step, Work } from '../../model/action.js';
import type { UnitState } from '../../model/assessment.js';
import { cite } from '../../model/diagnostics.js';
import type { Facts } from '../../model/facts.js';
import type { Advice } from '../../model/process.js';

type Rule = (state: UnitState, facts: Facts, advice: Advice | null) => Step | null;

const waits = (need: Need | null, why: string): Step => ({ need, why });

const needsRepair = (why: string, detail: string): Step => ({
  need: 'repair',
  why,
  blocker: { kind: 'substrate', detail },
});

const outOfPlay: Rule = ({ merged, carrier, unit: { shelved, defect } }) => {
  if (merged) return waits(null, 'is merged');
  if (shelved) return waits(null, `is ${shelved}`);
  if (defect) return waits('repair', defect.why);
  return carrier === null ? null : waits(null, `is carried by ${carrier}`);
};

const forgeDisagrees: Rule = ({ merge, pr, status, facts }, { git }) => {
  if (!pr) return null;
  const where = cite(facts.origins.status);
  if (merge === 'merged-elsewhere')
    return waits(
      'merge',
      `waits for ${pr.pull?.baseRef}, into which PR #${pr.number} merged, to reach ${git.defaultBranch?.name}`,
    );
  if (merge === 'stale-row') {
    const remedy = 'Set it to done, or link the PR that is still to come';
    return needsRepair(
      'has a stale row',
      `${where}: the row says ${status}, but PR #${pr.number} is merged. ${remedy}`,
    );
  }
  if (merge !== 'pr-closed') return null;
  return needsRepair(
    'had its PR closed unmerged',
    `${where}: the row says done, but PR #${pr.number} was closed without a merge. Reopen it, link its successor, or change the status`,
  );
};

/** As in a clone of one branch, where units that were merged long ago would look unfinished. */
const mergeUnknowable: Rule = ({ merge, facts: { branch } }, { git }) =>
  merge === 'unproven' && branch === null && git.defaultBranch === null
    ? waits(
        'repair',
        `is done, and only ${git.head === null ? 'a first commit on the' : 'a'} default branch could show whether it is merged`,
      )
    : null;

const unreadable: Rule = ({ unit, facts: { branch } }) => {
  if (branch?.unreadable) {
    const name = branch.name ?? 'a detached HEAD';
    return needsRepair(`cannot be read on ${name}`, `on ${name}, ${branch.unreadable}. The next step is unknown`);
  }
  if (!unit.unreadable?.length) return null;
  return needsRepair(
    'has an unreadable ledger',
    `${unit.unreadable.join(', ')} cannot be read, so the next step is unknown. Repair it as the diagnostics say`,
  );
};

const WORK_BY_STATUS: Record<UnitStatus, Work | null> = {
  idea: { verb: 'design', why: 'needs a design' },
  defined: { verb: 'plan', why: 'needs a plan' },
  planned: { verb: 'build', why: 'is ready to be built' },
  'in-progress': { verb: 'build', why: 'is begun and not marked done' },
  done: null,
};

const ownWork: Rule = ({ unit, status, inFlight }, { dialect }, advice) => {
  if (advice) return advice.work;
  const stage = inFlight && status === 'planned' ? 'in-progress' : status;
  return dialect.work ? dialect.work(unit, stage) : WORK_BY_STATUS[stage];
};

const unpublished: Rule = ({ lacksPull, pr, facts: { branch } }, { dialect }, advice) => {
  if (lacksPull && (dialect.process || (branch && !branch.isDefault)))
    return { verb: 'open-pr', why: 'is done but has no PR' };
  // Under a process a review reads the branch, whereas an audit reads the pull request.
  const matters = !dialect.process || (advice?.review?.verb === 'audit' && pr?.pull?.headSha !== branch?.tip);
  const behind = matters && pr?.pull?.state === 'open' && (branch?.unpushed ?? 0) > 0;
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

/** That comes before a review or an audit is paid for. */
const forgeObjects: Rule = ({ pr }) => (pr?.pull?.state === 'open' ? forgeObjection(pr.pull) : null);

const ownReview: Rule = (_, __, advice) => advice?.review ?? null;

function awaitsMerge({ pr }: UnitState): Step {
  if (!pr) return waits('merge', 'waits to be merged');
  const { number, pull } = pr;
  if (pull?.draft) return waits('approve', `waits for the draft PR #${number} to be marked ready`);
  if (pull?.ci === 'pending') return waits(null, `waits for the checks of PR #${number}`);
  if (pull?.review === 'required') return { need: 'approve', why: `waits for a review of PR #${number}`, clear: true };
  return { need: 'merge', why: `waits for PR #${number} to be merged`, clear: true };
}

/** In order of precedence. */
const RULES = [outOfPlay, forgeDisagrees, mergeUnknowable, unreadable, ownWork, unpublished, forgeObjects, ownReview];

export function stepOf(state: UnitState, facts: Facts, advice: Advice | null): Step {
  for (const rule of RULES) {
    const step = rule(state, facts, advice);
    if (step) return step;
  }
  return awaitsMerge(state);
}
