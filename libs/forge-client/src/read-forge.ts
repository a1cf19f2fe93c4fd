import { CHECK_ADDRESS, ForgeError, type ForgeFailure } from './failure.js';
import type { ForgeQuery } from './query.js';
import { readSnapshotFile } from './read-file.js';
import type { ReadOptions } from './read-options.js';
import type { ForgeSnapshot } from './snapshot.js';
import type { ForgeTarget } from './target.js';
import { trustAuthors } from './trust-authors.js';

/** A forge, or a snapshot file that stands in for one. */
export type ForgeSource = ForgeTarget | { file: string };

/** The whole snapshot or none: a part would make a missing pull request look like an absent one. */
export type ForgeResult = { ok: true; snapshot: ForgeSnapshot } | ForgeFailure;

async function readSource(source: ForgeSource, query: ForgeQuery, options: ReadOptions): Promise<ForgeSnapshot> {
  if ('file' in source) return readSnapshotFile(source.file);
  const { readServer } = await import('./read-server.js');
  return readServer(source, query, options);
}

/** Reads a forge or a snapshot file. It never rejects, and leaves nothing running that would keep the process alive. */
export async function readForge(source: ForgeSource, query: ForgeQuery, options: ReadOptions): Promise<ForgeResult> {
  try {
    return { ok: true, snapshot: trustAuthors(await readSource(source, query, options), options.trustAuthors) };
  } catch (error) {
    if (error instanceof ForgeError) return error.failure;
    // The adapters take a server's JSON at its word, so another shape ends here. The message could quote the answer.
    return new ForgeError('malformed-answer', `the forge's answer does not have the form of its API; ${CHECK_ADDRESS}`)
      .failure;
  }
}
