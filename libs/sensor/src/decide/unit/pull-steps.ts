// What an open pull request needs before the forge would merge it.
import type { BlockReason, Pull } from '@workflow-status/forge-client';
import { flatten, sanitize } from '@workflow-status/roadmap-parser';
import type { Wait, Work } from '../../model/action.js';
import { hasCommit, type BranchState } from '../../model/branch.js';
import { present } from '../../util/collections.js';
import { commitsAfter } from '../../util/commits.js';
import { formatList } from '../../util/words.js';

const MAX_CONTEXT = 5;

export const conflictContext = (paths: readonly string[]): string[] =>
  paths.length === 0 ? [] : [`Conflicts in ${formatList(paths.map(sanitize), 10)}`];

/** A request for changes stands until the branch has a later commit of its own work. A merge is no such commit. */
function isAnswered({ reviewSha, headSha }: Pull, branch: BranchState | null): boolean {
  if (!reviewSha || reviewSha === headSha) return false;
  // After a rebase, or with no branch here, only the reviewer can tell.
  if (!branch || !hasCommit(branch, reviewSha)) return true;
  return commitsAfter(branch.commits, reviewSha).some(({ parents, paths }) => parents.length === 1 && paths.length > 0);
}

/** What the forge holds against an open pull request, that an agent can mend. */
export function forgeObjection(pull: Pull, branch: BranchState | null): Work | null {
  const { number, mergeable, ci, review, failedChecks = [], reviewUrl } = pull;
  if (mergeable === false) return { verb: 'resolve-conflict', why: `has a conflict in PR #${number}` };
  if (ci === 'red') {
    const context = failedChecks
      .slice(0, MAX_CONTEXT)
      .map(({ name, url }) => `Failed check: ${sanitize(name)}${url ? ` (${flatten(url)})` : ''}`);
    return { verb: 'fix-ci', why: `has failing checks on PR #${number}`, context };
  }
  if (review !== 'changes-requested' || isAnswered(pull, branch)) return null;
  const link = reviewUrl ?? pull.url;
  return {
    verb: 'address-review',
    why: `has changes requested on PR #${number}`,
    context: link ? [`The review: ${flatten(link)}`] : [],
  };
}

const BLOCK_REMEDIES: Record<BlockReason, string> = {
  'stopped-checks': 'approve the run that waits, or run the cancelled one again',
  dependency: 'close the issue that it depends on',
  'protected-files': 'it changes protected files',
  signature: 'the branch requires signed commits, so try the merge',
  'hidden-rules': "the token may not read the branch's rules, so use an administrator's",
};

/** In order of precedence. */
const WAITS: ((pull: Pull) => Wait | false | undefined)[] = [
  ({ number, draft }) =>
    draft && { code: 'draft', need: 'approve', why: `waits for the draft PR #${number} to be marked ready` },
  ({ number, ci }) =>
    ci === 'pending' && {
      code: 'checks-pending',
      need: null,
      checking: true,
      why: `waits for the checks of PR #${number}`,
    },
  ({ number, review }) =>
    (review === 'required' || review === 'changes-requested') && {
      code: 'review-required',
      need: 'approve',
      why: `waits for a review of PR #${number}`,
    },
  ({ number, mergeState }) =>
    mergeState === 'queued' && {
      code: 'merge-queue',
      need: null,
      checking: true,
      why: `waits for the forge to merge PR #${number} by itself`,
    },
  ({ number, mergeState, blockReason }) =>
    mergeState === 'blocked' && {
      code: 'merge-blocked',
      need: blockReason === 'stopped-checks' ? 'approve' : 'decide',
      why: `cannot be merged, since the forge blocks PR #${number}`,
      remedy: blockReason ? BLOCK_REMEDIES[blockReason] : 'its page says which rule',
    },
  ({ number, mergeState }) =>
    mergeState === 'unknown' && {
      code: 'merge-undecided',
      need: null,
      checking: true,
      why: `waits for the forge to check whether PR #${number} merges`,
    },
  ({ number, ci }) =>
    ci === null && {
      code: 'checks-unknown',
      need: 'merge',
      why: `waits for PR #${number} to be merged`,
      remedy: 'its checks are unknown, so look at them first',
    },
];

/** Why the forge would not merge a pull request now, where no agent can help. */
export const forgeWait = (pull: Pull): Wait | null => WAITS.map((rule) => rule(pull) || null).find(present) ?? null;
