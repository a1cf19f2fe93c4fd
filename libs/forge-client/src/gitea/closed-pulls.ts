import { isSince, type Wanted } from '../query.js';
import { pathOf, type GiteaClient } from './client.js';
import { once } from './once.js';
import { list } from './pages.js';
import type { PullRecord } from './records.js';

/** How many of the latest closed pull requests are searched for a branch, whatever their base or fork. */
const RECENT = 300;

/** Null when the number is no pull request. */
export async function pullByNumber(client: GiteaClient, number: number): Promise<PullRecord | null> {
  const record = await client.getUnless<PullRecord, 404>(`${client.repoPath}/pulls/${number}`, [404]);
  return record === 404 ? null : record;
}

/**
 * Gives the head that a pull request had when it was closed. While its branch exists, a record may have the branch's
 * tip of today instead, which would hide commits made after a merge.
 */
export function closedHeadReader(client: GiteaClient): (record: PullRecord) => Promise<string | null> {
  const readRefs = once(async () => {
    const path = `${client.repoPath}/git/refs/pull`;
    const refs = await client.getUnless<{ ref: string; object: { sha: string } }[], 404>(path, [404]);
    return new Map(refs === 404 ? [] : refs.map(({ ref, object }) => [ref, object.sha]));
  });
  return async ({ number, head }) => {
    const ref = `refs/pull/${number}/head`;
    return head.ref === ref ? head.sha : ((await readRefs()).get(ref) ?? null);
  };
}

/** The first pull request from each branch into `base`. Gitea's search gives no later one. */
async function firstPullsOf(client: GiteaClient, branches: Set<string>, base: string): Promise<PullRecord[]> {
  const path = `${client.repoPath}/pulls/${encodeURIComponent(base)}`;
  const found = await Promise.all(
    [...branches].map((branch) => client.getUnless<PullRecord, 404>(`${path}/${pathOf(branch)}`, [404])),
  );
  return found.filter((record) => record !== 404);
}

/** The wanted pull requests that are not among the open ones. The list is left as soon as it can add nothing. */
export async function closedPulls(
  client: GiteaClient,
  wanted: Wanted,
  open: PullRecord[],
  defaultBranch: string,
): Promise<PullRecord[]> {
  const { pulls, branches, mergedSince, mergedLimit } = wanted;
  const merged = (records: PullRecord[]) =>
    records.filter((record) => record.merged && isSince(record.merged_at, mergedSince));
  const missing = (records: PullRecord[]) => {
    const found = new Set([...open, ...records].map((record) => record.number));
    return [...pulls].filter((number) => !found.has(number));
  };
  const firstPulls = once(() => firstPullsOf(client, branches, defaultBranch));
  async function coversBranches(records: PullRecord[]): Promise<boolean> {
    if (branches.size === 0) return true;
    if (records.length < RECENT) return false;
    const reached = Date.parse(records.at(-1)?.updated_at ?? '');
    return (await firstPulls()).every(({ created_at }) => reached < Date.parse(created_at));
  }
  const { items, isWhole } = await list<PullRecord>(client, `${client.repoPath}/pulls?state=closed&sort=recentupdate`, {
    isEnough: async (records, pagesLeft) =>
      (!isSince(records.at(-1)?.updated_at, mergedSince) || merged(records).length >= mergedLimit) &&
      missing(records).length <= pagesLeft &&
      coversBranches(records),
  });
  const byNumber = await Promise.all((isWhole ? [] : missing(items)).map((number) => pullByNumber(client, number)));
  return [
    ...merged(items).slice(0, mergedLimit),
    ...items.filter((record) => pulls.has(record.number) || branches.has(record.head.label)),
    ...byNumber.filter((record) => record !== null),
  ];
}
