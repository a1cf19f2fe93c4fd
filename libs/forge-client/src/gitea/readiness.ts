import { ForgeError } from '../failure.js';
import { reviewState } from '../review.js';
import type { StoredPull } from '../snapshot-file.js';
import type { ReviewState } from '../snapshot.js';
import { ciOf } from './checks.js';
import type { GiteaClient } from './client.js';
import { list } from './pages.js';
import type { BranchRecord, PullRecord, ReviewRecord, StatusRecord } from './records.js';

type Readiness = Pick<StoredPull, 'ci' | 'draft' | 'mergeable' | 'review'>;

const NO_RULES: BranchRecord = { required_approvals: 0, enable_status_check: false, status_check_contexts: null };

/** Null when the commit is gone: one such pull request should not hide the rest. */
async function readStatuses(client: GiteaClient, sha: string): Promise<StatusRecord[] | null> {
  if (!sha) return null;
  // The combined `state` beside the statuses covers only their page.
  const itemsOf = (data: unknown) => (data as { statuses: StatusRecord[] | null }).statuses ?? [];
  try {
    return (await list(client, `${client.repoPath}/commits/${encodeURIComponent(sha)}/status`, { itemsOf })).items;
  } catch (error) {
    if (error instanceof ForgeError && error.failure.code === 'unavailable-forge-not-found') return null;
    throw error;
  }
}

/** Gitea also says false of every draft, and of a pull request that it has yet to check. */
async function readMergeable(client: GiteaClient, pull: PullRecord): Promise<boolean | null> {
  if (pull.mergeable) return true;
  const holdsBase = pull.merge_base === pull.base.sha;
  if (pull.draft || holdsBase) return null;
  // It puts off the check of an idle pull request until someone looks at that one alone.
  return (await client.get<PullRecord>(`${client.repoPath}/pulls/${pull.number}`)).data.mergeable;
}

/** `official` marks the latest verdict of a reviewer who counts, until that reviewer is asked to look again. */
function reviewOf(reviews: ReviewRecord[], headSha: string, base: BranchRecord): ReviewState | null {
  const standing = (state: string) => reviews.filter((review) => review.state === state && !review.dismissed);
  const official = (state: string) => standing(state).filter((review) => review.official);
  const isAskedAgain = ({ user }: ReviewRecord) => official('REQUEST_REVIEW').some((ask) => ask.user?.id === user?.id);
  const approvals = official('APPROVED').length;
  return reviewState({
    requests: official('REQUEST_CHANGES').map(({ commit_id }) => ({ isForHead: commit_id === headSha })),
    isApproved: approvals > 0,
    isRequired: approvals < base.required_approvals || standing('REQUEST_CHANGES').some(isAskedAgain),
  });
}

/** Reads what speaks for and against merging an open pull request. The rules of each base branch are read once. */
export function readinessReader(client: GiteaClient): (pull: PullRecord) => Promise<Readiness> {
  const bases = new Map<string, Promise<BranchRecord | 404>>();
  async function rulesOf(branch: string): Promise<BranchRecord> {
    const path = `${client.repoPath}/branches/${branch.split('/').map(encodeURIComponent).join('/')}`;
    const asked = bases.get(branch) ?? client.getUnless<BranchRecord, 404>(path, [404]);
    bases.set(branch, asked);
    const found = await asked;
    return found === 404 ? NO_RULES : found;
  }

  return async (pull) => {
    const [base, statuses, reviews, mergeable] = await Promise.all([
      rulesOf(pull.base.ref),
      readStatuses(client, pull.head.sha),
      list<ReviewRecord>(client, `${client.repoPath}/pulls/${pull.number}/reviews`),
      readMergeable(client, pull),
    ]);
    const review = reviewOf(reviews.items, pull.head.sha, base);
    return { ci: statuses && ciOf(statuses, base), draft: pull.draft, mergeable, review };
  };
}
