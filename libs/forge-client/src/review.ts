import type { StoredPull } from './snapshot-file.js';

/** A request for changes that its author has not withdrawn. */
export interface ChangeRequest {
  /** The commit that it was about. */
  sha: string | null;
  url: string | null;
  /** When it was made, as an ISO time. */
  at: string;
}

/** What a forge says of a pull request's reviews. Only the latest verdict of each reviewer who may write counts. */
export interface Reviews {
  requests: ChangeRequest[];
  isApproved: boolean;
  /** Whether the pull request waits for a review that has not been given. */
  isRequired: boolean;
}

export type ReviewKeys = Pick<StoredPull, 'review' | 'reviewSha' | 'reviewUrl'>;

/** Of several requests, this names the least likely to be answered: one about the head commit, or else the latest. */
export function reviewKeys({ requests, isApproved, isRequired }: Reviews, headSha: string): ReviewKeys {
  const latestFirst = requests.toSorted((a, b) => Date.parse(b.at) - Date.parse(a.at));
  const request = latestFirst.find(({ sha }) => sha === headSha) ?? latestFirst[0];
  if (request) return { review: 'changes-requested', reviewSha: request.sha, reviewUrl: request.url };
  if (isRequired) return { review: 'required' };
  return { review: isApproved ? 'approved' : null };
}
