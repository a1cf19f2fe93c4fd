import { CHECK_ADDRESS, ForgeError } from './failure.js';
import { Transport } from './http/transport.js';
import { normalizeSnapshot } from './normalize.js';
import { wantedBy, type ForgeQuery } from './query.js';
import type { ReadOptions } from './read-options.js';
import { valueProblems } from './snapshot-problems.js';
import type { ForgeSnapshot } from './snapshot.js';
import type { ForgeTarget } from './target.js';

const ADAPTERS = {
  github: async () => (await import('./github/read-github.js')).readGitHub,
  gitea: async () => (await import('./gitea/read-gitea.js')).readGitea,
};

/** Reads a forge over the network, and closes everything that it opened. */
export async function readServer(target: ForgeTarget, query: ForgeQuery, options: ReadOptions): Promise<ForgeSnapshot> {
  const { env, timeoutMs, trustAuthors } = options;
  const read = await ADAPTERS[target.forge]();
  const transport = new Transport(new URL(target.url), env, timeoutMs);
  try {
    const { askedIssues, ...lists } = await read(target, wantedBy(query, trustAuthors), transport, options);
    const answer = query.issues || query.planLabel ? { ...lists, askedIssues } : lists;
    // Holding an adapter to the file format also means that whatever it returns can be replayed.
    if (valueProblems(answer).length === 0) return normalizeSnapshot(answer);
    throw new ForgeError(
      'malformed-answer',
      `${transport.host} sent values that its API does not have; ${CHECK_ADDRESS}`,
    );
  } finally {
    transport.close();
  }
}
