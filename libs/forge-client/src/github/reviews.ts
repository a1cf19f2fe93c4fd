import { reviewKeys, type ChangeRequest, type ReviewKeys } from '../review.js';
import { isListed } from '../trust-authors.js';
import { numberLookup } from './connections.js';
import type { Lookup } from './lookups.js';
import { COMMENT, nodesOf, onThreads, toComment, type CommentNode, type Nodes, type OpenPullNode } from './nodes.js';

interface ThreadComment extends CommentNode {
  state: string;
  url: string;
  originalCommit: { oid: string } | null;
}

interface Threads {
  reviewThreads: Nodes<{ isResolved: boolean; comments: Nodes<ThreadComment> }>;
}

function isApproved(pull: OpenPullNode): boolean {
  const reviews = nodesOf(pull.latestOpinionatedReviews);
  return pull.reviewDecision === 'APPROVED' || reviews.some(({ state }) => state === 'APPROVED');
}

/** An unresolved thread asks for a change, unless the pull request is approved and GitHub does not block it. */
export function hasThreadsToRead(pull: OpenPullNode): boolean {
  const isWaived = isApproved(pull) && pull.mergeStateStatus !== 'BLOCKED';
  return !isWaived && nodesOf(pull.reviewThreads).some(({ isResolved }) => !isResolved);
}

/** Reads the unresolved threads that a trusted author began. That costs a point, so it is asked apart. */
export function threadsLookup(
  number: number,
  trustAuthors: readonly string[],
  keep: (requests: ChangeRequest[]) => void,
): Lookup {
  const fields = onThreads(`comments(first: 1) { nodes { ${COMMENT} state url originalCommit { oid } } }`);
  const isTrusted = (node: ThreadComment) => {
    const { trusted, author } = toComment(node);
    return trusted || isListed(author, trustAuthors);
  };
  const take = ({ reviewThreads }: Threads) => {
    const requests = nodesOf(reviewThreads)
      .flatMap(({ isResolved, comments }) => (isResolved ? [] : nodesOf(comments)))
      // The token's owner also sees the comments of a review that they have not sent.
      .filter((comment) => comment.state === 'SUBMITTED' && isTrusted(comment));
    keep(
      requests.map(({ originalCommit, url, createdAt }) => ({ sha: originalCommit?.oid ?? null, url, at: createdAt })),
    );
    return [];
  };
  return numberLookup('pullRequest', number, () => fields, take);
}

/** `reviewDecision` alone will not do: it is null where no rule asks for reviews, and does not say of which commit. */
export function reviewOf(pull: OpenPullNode, threads: ChangeRequest[] = []): ReviewKeys {
  const rejections = nodesOf(pull.latestOpinionatedReviews)
    .filter(({ state }) => state === 'CHANGES_REQUESTED')
    .map(({ commit, url, createdAt }) => ({ sha: commit?.oid ?? null, url, at: createdAt }));
  const all = [...rejections, ...threads];
  if (pull.reviewDecision === 'CHANGES_REQUESTED' && all.length === 0) return { review: 'changes-requested' };
  // A request with no commit had it pushed away, unless the token sees no commits. Only its author can judge it now.
  const requests = all.filter(({ sha }) => sha !== null || pull.commits === null);
  const isRequired = pull.reviewDecision === 'REVIEW_REQUIRED' || requests.length < all.length;
  return reviewKeys({ requests, isApproved: isApproved(pull), isRequired }, pull.headRefOid);
}
