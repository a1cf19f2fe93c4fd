import type { StoredIssue, StoredPull } from '../snapshot-file.js';
import type { GiteaClient } from './client.js';
import { PAGE_SIZE } from './pages.js';

interface EventRecord {
  type: string;
  created_at: string;
}

/** A timeline's total counts only the page, so only an empty page shows its end. */
async function lastReopening(client: GiteaClient, number: number): Promise<string | null> {
  const events: EventRecord[] = [];
  for (let page = 1; ; page++) {
    const path = `${client.repoPath}/issues/${number}/timeline?limit=${PAGE_SIZE}&page=${page}`;
    const found = await client.getItems<EventRecord>(path);
    if (found.length === 0) return events.findLast(({ type }) => type === 'reopen')?.created_at ?? null;
    events.push(...found);
  }
}

/** Only its timeline shows that an issue was reopened, so that is read where a merge seems to have done the issue. */
export function readReopenings(
  client: GiteaClient,
  issues: readonly StoredIssue[],
  pulls: readonly StoredPull[],
): Promise<StoredIssue[]> {
  const named = new Set(
    pulls
      .filter(({ state }) => state === 'merged')
      .flatMap(({ closes = [], headRef }) => [...closes, ...(headRef?.match(/\d+/g) ?? []).map(Number)]),
  );
  const inDoubt = issues.filter(({ number, state }) => state === 'open' && named.has(number));
  return Promise.all(
    inDoubt.map(async (issue) => ({ ...issue, reopenedAt: await lastReopening(client, issue.number) })),
  );
}
