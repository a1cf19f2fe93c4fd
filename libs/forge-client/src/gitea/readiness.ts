import { ForgeError } from '../failure.js';
import type { StoredPull } from '../snapshot-file.js';
import { ciOf, failedChecksOf } from './checks.js';
import type { GiteaClient } from './client.js';
import { readMergeState } from './merge-state.js';
import { once } from './once.js';
import { list } from './pages.js';
import { readRules } from './protection.js';
import type { PullRecord, ReviewRecord, StatusRecord } from './records.js';
import { reviewOf } from './reviews.js';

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

/** Gitea puts off the conflict check of an idle pull request until someone looks at that one alone. */
async function checked(client: GiteaClient, pull: PullRecord): Promise<PullRecord> {
  if (pull.mergeable || pull.draft) return pull;
  const { data } = await client.get<PullRecord>(`${client.repoPath}/pulls/${pull.number}`);
  return data.head.sha === pull.head.sha ? data : pull;
}

/** Reads what speaks for and against merging an open pull request. The rules of each base branch are read once. */
export function readinessReader(client: GiteaClient): (pull: PullRecord) => Promise<Partial<StoredPull>> {
  const rulesOf = once((branch: string) => readRules(client, branch));
  return async (listed) => {
    const [rules, statuses, { items: reviews }, pull] = await Promise.all([
      rulesOf(listed.base.ref),
      readStatuses(client, listed.head.sha),
      list<ReviewRecord>(client, `${client.repoPath}/pulls/${listed.number}/reviews`),
      checked(client, listed),
    ]);
    const ci = statuses && ciOf(statuses, rules);
    return {
      ci,
      ...(ci === 'red' && { failedChecks: failedChecksOf(statuses ?? [], pull.html_url) }),
      draft: pull.draft,
      // Gitea says false of a conflict, but also of a draft and of a pull request that it is still checking.
      mergeable: pull.mergeable || null,
      ...(await readMergeState(client, { pull, rules, statuses: statuses ?? [], reviews })),
      ...reviewOf(reviews, rules, pull.head.sha),
    };
  };
}
