import { isSince, type Wanted } from '../query.js';
import type { GiteaClient } from './client.js';
import { list } from './pages.js';
import type { PullRecord } from './records.js';

/** Null when the number is no pull request. */
export async function pullByNumber(client: GiteaClient, number: number): Promise<PullRecord | null> {
  const record = await client.getUnless<PullRecord, 404>(`${client.repoPath}/pulls/${number}`, [404]);
  if (record === 404) return null;
  if (record.state === 'open') return record;
  // Unlike the list, this gives the branch's tip of today as the head, which would hide commits made after a merge.
  const path = `${client.repoPath}/git/refs/pull/${number}/head`;
  const refs = await client.getUnless<{ object: { sha: string } }[], 404>(path, [404]);
  return { ...record, head: { ...record.head, sha: refs === 404 ? '' : (refs[0]?.object.sha ?? '') } };
}

/**
 * The wanted pull requests that are not among the open ones. Gitea cannot filter by head branch, so a wanted branch
 * means reading every page. Otherwise the list is left as soon as asking by number is cheaper.
 */
export async function closedPulls(client: GiteaClient, wanted: Wanted, open: PullRecord[]): Promise<PullRecord[]> {
  const { pulls, branches, mergedSince, mergedLimit } = wanted;
  const merged = (records: PullRecord[]) =>
    records.filter((record) => record.merged && isSince(record.merged_at, mergedSince));
  const missing = (records: PullRecord[]) => {
    const found = new Set([...open, ...records].map((record) => record.number));
    return [...pulls].filter((number) => !found.has(number));
  };
  const { items, isWhole } = await list<PullRecord>(client, `${client.repoPath}/pulls?state=closed&sort=recentupdate`, {
    isEnough: (records, pagesLeft) =>
      branches.size === 0 &&
      (!isSince(records.at(-1)?.updated_at, mergedSince) || merged(records).length >= mergedLimit) &&
      missing(records).length <= pagesLeft,
  });
  const byNumber = await Promise.all((isWhole ? [] : missing(items)).map((number) => pullByNumber(client, number)));
  return [
    ...merged(items).slice(0, mergedLimit),
    ...items.filter((record) => pulls.has(record.number) || branches.has(record.head.label)),
    ...byNumber.filter((record) => record !== null),
  ];
}
