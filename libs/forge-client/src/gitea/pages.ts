import { ForgeError } from '../failure.js';
import { CONCURRENCY, type GiteaClient } from './client.js';

/** Gitea's default maximum. A server may be set to give fewer. */
export const PAGE_SIZE = 50;
const ATTEMPTS = 3;

interface Listing<Item> {
  /** Where the items are, if the answer is not itself the list. */
  itemsOf?(data: unknown): (Item | null)[];
  /** Whether the remaining pages can be left unread. */
  isEnough?(items: Item[], pagesLeft: number): Promise<boolean>;
}

export interface Listed<Item> {
  items: Item[];
  isWhole: boolean;
}

/** Null when the list changed between two pages: they are cut by position, so an item may have slipped through. */
async function listOnce<Item extends { id: number | string }>(
  client: GiteaClient,
  path: string,
  listing: Listing<Item>,
): Promise<Listed<Item> | null> {
  const { itemsOf = (data) => data as (Item | null)[], isEnough } = listing;
  // Forgejo lists a pull request that it fails to load as null.
  const loaded = (data: unknown) => itemsOf(data).filter((item) => item !== null);
  const getPage = (page: number) =>
    client.get(`${path}${path.includes('?') ? '&' : '?'}limit=${PAGE_SIZE}&page=${page}`);
  const first = await getPage(1);
  const pageSize = itemsOf(first.data).length;
  const items = loaded(first.data);
  const seen = new Set(items.map((item) => item.id));
  // With no total, only an empty page shows the end.
  const lastPage = pageSize === 0 ? 1 : Math.ceil((first.total ?? Infinity) / pageSize);
  for (let page = 2; page <= lastPage;) {
    if (await isEnough?.(items, lastPage - page + 1)) return { items, isWhole: false };
    const length = first.total === null ? 1 : Math.min(CONCURRENCY, lastPage - page + 1);
    for (const { data, total } of await Promise.all(Array.from({ length }, () => getPage(page++)))) {
      const found = loaded(data);
      if (total !== first.total || found.some((item) => seen.has(item.id))) return null;
      if (itemsOf(data).length === 0) return { items, isWhole: true };
      for (const item of found) seen.add(item.id);
      items.push(...found);
    }
  }
  return { items, isWhole: true };
}

/** Every page of a list. */
export async function list<Item extends { id: number | string }>(
  client: GiteaClient,
  path: string,
  listing: Listing<Item> = {},
): Promise<Listed<Item>> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const listed = await listOnce(client, path, listing);
    if (listed !== null) return listed;
  }
  throw new ForgeError(
    'malformed-answer',
    `a list on ${client.access.host} kept changing while it was read; try again`,
  );
}
