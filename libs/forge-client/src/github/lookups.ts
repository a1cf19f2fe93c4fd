import type { Access } from '../http/replies.js';
import { repositoryOf } from './answer.js';
import type { Ask } from './client.js';

/** Declares a variable and returns its name. It is the only way for a value to get into a query. */
export type Bind = (type: 'Int!' | 'String' | 'DateTime', value: unknown) => string;

/** One field of the repository to ask for. */
export interface Lookup {
  field(bind: Bind): string;
  /** Keeps the field's value, and returns what has to be asked next. */
  take(value: unknown): Lookup[];
}

// Beside the two open lists (25,000 nodes), no lookup asks for more than 102, so GitHub's 500,000 is far off. The
// nearer limit is the 10 s that it gives a query.
const LOOKUPS_PER_REQUEST = 250;

function queryOf(repo: string, lookups: Lookup[]): Parameters<Ask> {
  const [owner, name] = repo.split('/');
  const variables: Record<string, unknown> = { owner, name };
  const declared = ['$owner: String!', '$name: String!'];
  const bind: Bind = (type, value) => {
    const variable = `v${declared.length}`;
    declared.push(`$${variable}: ${type}`);
    variables[variable] = value;
    return `$${variable}`;
  };
  const fields = lookups.map((lookup, index) => `f${index}: ${lookup.field(bind)}`).join('\n');
  return [`query (${declared.join(', ')}) { repository(owner: $owner, name: $name) {\n${fields}\n} }`, variables];
}

/** Asks until nothing is left to ask. Lookups share requests, so all lists and threads turn their pages together. */
export async function runLookups(ask: Ask, access: Access, lookups: Lookup[]): Promise<void> {
  let waiting = lookups;
  while (waiting.length > 0) {
    const batch = waiting.slice(0, LOOKUPS_PER_REQUEST);
    const repository = repositoryOf(access, await ask(...queryOf(access.repo, batch)));
    const next = batch.flatMap((lookup, index) => lookup.take(repository[`f${index}`]));
    waiting = [...next, ...waiting.slice(LOOKUPS_PER_REQUEST)];
  }
}
