import type { StoredPull } from '../snapshot-file.js';
import type { CiState, MergeState } from '../snapshot.js';
import { ciOf, hasStoppedCheck } from './checks.js';
import type { OpenPullNode } from './nodes.js';
import { reviewOf } from './reviews.js';

/** `UNSTABLE` has a check that is not passing and not required. `HAS_HOOKS` is `CLEAN` on a server with push hooks. */
const ACCEPTED = ['CLEAN', 'UNSTABLE', 'HAS_HOOKS'];

function mergeStateOf(pull: OpenPullNode, ci: CiState | null): MergeState {
  const { mergeStateStatus: status = 'UNKNOWN', mergeable } = pull;
  if (pull.isInMergeQueue) return 'queued';
  // A draft can be `CLEAN`.
  if (pull.isDraft || mergeable === 'CONFLICTING' || status === 'DIRTY') return 'blocked';
  if (status === 'BEHIND') return 'behind';
  if (status === 'UNKNOWN' || mergeable === 'UNKNOWN') return 'unknown';
  // Auto-merge waits for ever on anything but running checks, so it does not make a blocked pull request `queued`.
  if (ACCEPTED.includes(status)) return pull.autoMergeRequest ? 'queued' : 'clean';
  if (ci === 'pending') return pull.autoMergeRequest ? 'queued' : 'unknown';
  return 'blocked';
}

/** What speaks for and against merging an open pull request. */
export function readinessOf(pull: OpenPullNode): Partial<StoredPull> {
  const ci = ciOf(pull);
  const mergeState = mergeStateOf(pull, ci);
  return {
    ci,
    draft: pull.isDraft,
    // `UNKNOWN` lasts until GitHub has tried the merge in the background.
    mergeable: pull.mergeable === 'UNKNOWN' ? null : pull.mergeable === 'MERGEABLE',
    mergeState,
    ...(mergeState === 'blocked' && ci === null && hasStoppedCheck(pull) && { blockReason: 'stopped-checks' }),
    ...reviewOf(pull),
  };
}
