import type { ReviewState } from './snapshot.js';

/** What a forge says of a pull request's reviews. Only the latest verdict of each reviewer who may write counts. */
export interface Reviews {
  /** The requests for changes that still stand. */
  requests: { isForHead: boolean }[];
  isApproved: boolean;
  /** Whether the forge's rules ask for a review that has not been given. */
  isRequired: boolean;
}

/** A request for changes outlives the push that answers it, but from then on it is the reviewer's turn. */
export function reviewState({ requests, isApproved, isRequired }: Reviews): ReviewState | null {
  if (requests.some((request) => request.isForHead)) return 'changes-requested';
  if (requests.length > 0 || isRequired) return 'required';
  return isApproved ? 'approved' : null;
}
