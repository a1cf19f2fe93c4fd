import type { StoredPull } from '../snapshot-file.js';
import type { BlockReason } from '../snapshot.js';
import { ciOf, isCancelled, passesRequiredChecks } from './checks.js';
import type { GiteaClient } from './client.js';
import { readBlockers } from './dependencies.js';
import { matchesFile } from './globs.js';
import { list } from './pages.js';
import type { Rules } from './protection.js';
import type { FileRecord, PullRecord, ReviewRecord, StatusRecord } from './records.js';
import { isBlockedByReviews } from './reviews.js';

// Gitea does not say whether it would merge a pull request, so this file follows the checks that it makes.

type Verdict = Pick<StoredPull, 'mergeState' | 'blockReason'>;

export interface MergeFacts {
  pull: PullRecord;
  rules: Rules;
  statuses: StatusRecord[];
  reviews: ReviewRecord[];
}

const blocked = (blockReason?: BlockReason): Verdict => ({ mergeState: 'blocked', blockReason });

/** The first objection that takes no further request to find. */
function objectionOf({ pull, rules, statuses, reviews }: MergeFacts): Verdict | null {
  // Gitea says the same of a conflict as of a check that is under way.
  if (!pull.mergeable) return pull.draft ? blocked() : { mergeState: 'unknown' };
  const isInBase = pull.merge_base === pull.head.sha;
  if (isInBase) return blocked();
  if (rules.block_on_outdated_branch && pull.merge_base !== pull.base.sha) return { mergeState: 'behind' };
  if (!passesRequiredChecks(statuses, rules)) {
    const ci = ciOf(statuses, rules);
    if (ci === 'pending') return { mergeState: 'unknown' };
    return ci === null && statuses.some(isCancelled) ? blocked('stopped-checks') : blocked();
  }
  if (isBlockedByReviews(reviews, rules)) return blocked();
  // Whether Gitea will sign the merge depends on server settings that no API shows.
  if (rules.require_signed_commits) return blocked('signature');
  return rules.isHidden ? blocked('hidden-rules') : null;
}

async function changesProtectedFile(client: GiteaClient, { pull, rules }: MergeFacts): Promise<boolean> {
  const patterns = rules.protected_file_patterns;
  if (!patterns) return false;
  const path = `${client.repoPath}/pulls/${pull.number}/files`;
  const itemsOf = (data: unknown) => (data as FileRecord[]).map((file) => ({ ...file, id: file.filename }));
  const { items } = await list(client, path, { itemsOf });
  return items.some((file) => [file.filename, file.previous_filename].some((n) => n && matchesFile(patterns, n)));
}

export async function readMergeState(client: GiteaClient, facts: MergeFacts): Promise<Verdict> {
  const objection = objectionOf(facts);
  if (objection) return objection;
  if (await changesProtectedFile(client, facts)) return blocked('protected-files');
  const blockers = await readBlockers(client, facts.pull.number);
  if (blockers === 403) return blocked('hidden-rules');
  const isWaiting = blockers !== 404 && blockers.some(({ state }) => state !== 'closed');
  return isWaiting ? blocked('dependency') : { mergeState: 'clean' };
}
