import type { GiteaClient } from './client.js';
import { PAGE_SIZE } from './pages.js';
import type { IssueRecord } from './records.js';

/** A server may be set to give less than `PAGE_SIZE`, so only a page shorter than this is taken for the last. */
const SHORT_PAGE = 10;

/**
 * What blocks an issue or a pull request. A blocker that the token may not see has no number. The answer is 404 where
 * dependencies are turned off, and 403 for a token without `read:issue`.
 */
export async function readBlockers(client: GiteaClient, number: number): Promise<IssueRecord[] | 403 | 404> {
  const blockers: IssueRecord[] = [];
  // This list does not say how long it is.
  for (let page = 1; ; page++) {
    const path = `${client.repoPath}/issues/${number}/dependencies?limit=${PAGE_SIZE}&page=${page}`;
    const found = await client.getUnless<IssueRecord[], 403 | 404>(path, [403, 404]);
    if (typeof found === 'number') return found;
    blockers.push(...found);
    if (found.length < SHORT_PAGE) return blockers;
  }
}
