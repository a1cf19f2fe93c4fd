import fs from 'node:fs';
import path from 'node:path';
import { errorCode, ForgeError } from './failure.js';
import { parseSnapshot } from './parse-snapshot.js';
import type { ForgeSnapshot } from './snapshot.js';

const MAX_MIB = 64;
const PROBLEMS_SHOWN = 10;

async function readText(file: string, name: string): Promise<string> {
  const unreadable = (error: unknown): never => {
    const cause = errorCode(error) === 'ENOENT' ? 'does not exist' : `cannot be read (${errorCode(error)})`;
    throw new ForgeError('not-found', `${name} ${cause}; check --forge-file`);
  };
  // Opening a FIFO waits for a writer, and a device may never end.
  const stat = await fs.promises.stat(file).catch(unreadable);
  if (!stat.isFile()) {
    throw new ForgeError('not-found', `${name} is not a regular file; save the snapshot to one and name that`);
  }
  if (stat.size > MAX_MIB * 2 ** 20) {
    throw new ForgeError('malformed-answer', `${name} is over the limit of ${MAX_MIB} MiB; leave out closed entries`);
  }
  return fs.promises.readFile(file, 'utf8').catch(unreadable);
}

/** Reads a snapshot file whole, whatever the query. */
export async function readSnapshotFile(file: string): Promise<ForgeSnapshot> {
  const name = `the forge file ${JSON.stringify(path.basename(file))}`;
  const parsed = parseSnapshot(await readText(file, name));
  if (parsed.ok) return parsed.snapshot;
  const shown = parsed.problems.slice(0, PROBLEMS_SHOWN);
  if (parsed.problems.length > shown.length) shown.push(`and ${parsed.problems.length - shown.length} more`);
  throw new ForgeError(
    'malformed-answer',
    `${name} is not a snapshot: ${shown.join('; ')}. Save it as UTF-8 JSON in the form that \`workflow-status forge\` prints`,
  );
}
