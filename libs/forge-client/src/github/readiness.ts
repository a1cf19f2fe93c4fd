import { reviewState } from '../review.js';
import type { StoredPull } from '../snapshot-file.js';
import type { CiState, ReviewState } from '../snapshot.js';
import { nodesOf, type OpenPullNode, type Rollup } from './nodes.js';

const CI = new Map<string, CiState>([
  ['SUCCESS', 'green'],
  ['FAILURE', 'red'],
  ['ERROR', 'red'],
  ['PENDING', 'pending'],
  ['EXPECTED', 'pending'],
]);

/** GitHub counts a skipped check as a success, also when no other ran. */
function isAllSkipped({ state, contexts }: Rollup): boolean {
  const runs = contexts.checkRunCountsByState?.filter(({ count }) => count > 0) ?? [];
  const onlySkipped = runs.length > 0 && runs.every((run) => run.state === 'SKIPPED');
  return state === 'SUCCESS' && onlySkipped && contexts.statusContextCount === 0;
}

function ciOf({ commits, headRefOid }: OpenPullNode): CiState | null {
  const commit = nodesOf(commits)[0]?.commit;
  // The last commit listed need not be the head, as just after a push.
  if (commit?.oid !== headRefOid) return null;
  const rollup = commit.statusCheckRollup;
  return rollup === null || isAllSkipped(rollup) ? 'none' : (CI.get(rollup.state) ?? null);
}

/** `reviewDecision` alone will not do: it is null where no rule asks for reviews, and does not say of which commit. */
function reviewOf(pull: OpenPullNode): ReviewState | null {
  const { reviewDecision: decision } = pull;
  const reviews = nodesOf(pull.latestOpinionatedReviews);
  const requests = reviews
    .filter(({ state }) => state === 'CHANGES_REQUESTED')
    // A review with no commit had it pushed away, unless the token sees no commits at all.
    .map(({ commit }) => ({ isForHead: commit ? commit.oid === pull.headRefOid : pull.commits === null }));
  if (decision === 'CHANGES_REQUESTED' && requests.length === 0) return 'changes-requested';
  return reviewState({
    requests,
    isApproved: decision === 'APPROVED' || reviews.some(({ state }) => state === 'APPROVED'),
    isRequired: decision === 'REVIEW_REQUIRED',
  });
}

/** What speaks for and against merging an open pull request. */
export function readinessOf(pull: OpenPullNode): Pick<StoredPull, 'ci' | 'draft' | 'mergeable' | 'review'> {
  return {
    ci: ciOf(pull),
    draft: pull.isDraft,
    // `UNKNOWN` lasts until GitHub has tried the merge in the background.
    mergeable: pull.mergeable === 'UNKNOWN' ? null : pull.mergeable === 'MERGEABLE',
    review: reviewOf(pull),
  };
}
