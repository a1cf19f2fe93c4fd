import fs from 'node:fs';
import path from 'node:path';
import { entryAt } from './locations.js';

const BINARY_PROBE_BYTES = 8192;
const CHUNK_BYTES = 65_536;

function linkTarget(file: string): Buffer {
  try {
    return fs.readlinkSync(file, 'buffer');
  } catch {
    return Buffer.from('?');
  }
}

function* fileRecord(file: string, name: string): Generator<string | Buffer> {
  const descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK);
  try {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    const next = (length: number) => buffer.subarray(0, fs.readSync(descriptor, buffer, 0, length, null));
    let chunk = next(BINARY_PROBE_BYTES);
    if (chunk.includes(0)) return yield `untracked-binary:${name}\n`;
    yield `untracked:${name}\n`;
    for (; chunk.length > 0; chunk = next(CHUNK_BYTES)) yield chunk;
  } finally {
    fs.closeSync(descriptor);
  }
}

/** What an untracked path adds to the fingerprint. Each chunk is valid until the next one is asked for. */
export function* untrackedRecord(top: string, name: string): Generator<string | Buffer> {
  const file = path.join(top, name);
  const entry = entryAt(file);
  if (typeof entry === 'string' || entry.isDirectory()) yield `untracked-nonregular:${name}\n`;
  else if (entry.isSymbolicLink()) yield* [`untracked-symlink:${name} -> `, linkTarget(file), '\n'];
  else if (entry.isFile()) yield* fileRecord(file, name);
  // A pipe, a socket or a device can never be committed, and adds nothing.
}
