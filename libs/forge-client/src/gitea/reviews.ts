import { reviewKeys, type ReviewKeys } from '../review.js';
import type { Rules } from './protection.js';
import type { ReviewRecord } from './records.js';

const standing = (reviews: ReviewRecord[], state: string) =>
  reviews.filter((review) => review.state === state && !review.dismissed);

/** `official` marks the latest verdict of a reviewer who counts, until that reviewer is asked to look again. */
const official = (reviews: ReviewRecord[], state: string) => standing(reviews, state).filter((one) => one.official);

function countApprovals(reviews: ReviewRecord[], rules: Rules): number {
  return official(reviews, 'APPROVED').filter(({ stale }) => !(stale && rules.ignore_stale_approvals)).length;
}

function lacksReview(reviews: ReviewRecord[], rules: Rules): boolean {
  if (rules.block_on_official_review_requests && official(reviews, 'REQUEST_REVIEW').length > 0) return true;
  return countApprovals(reviews, rules) < rules.required_approvals;
}

export function isBlockedByReviews(reviews: ReviewRecord[], rules: Rules): boolean {
  if (rules.block_on_rejected_reviews && official(reviews, 'REQUEST_CHANGES').length > 0) return true;
  return lacksReview(reviews, rules);
}

export function reviewOf(reviews: ReviewRecord[], rules: Rules, headSha: string): ReviewKeys {
  const asked = official(reviews, 'REQUEST_REVIEW');
  const isAskedAgain = ({ user }: ReviewRecord) => asked.some((ask) => ask.user?.id === user?.id);
  const requests = official(reviews, 'REQUEST_CHANGES').map(({ commit_id, html_url, submitted_at }) => ({
    sha: commit_id,
    url: html_url,
    at: submitted_at,
  }));
  const isRequired = lacksReview(reviews, rules) || standing(reviews, 'REQUEST_CHANGES').some(isAskedAgain);
  return reviewKeys({ requests, isApproved: countApprovals(reviews, rules) > 0, isRequired }, headSha);
}
