import fs from 'node:fs';
import { codeOf } from '../errors.js';
import type { FileRead, Listing } from '../types.js';

/** The default limit on one file: 16 MiB. */
export const MAX_DOCUMENT_BYTES = 16 * 1024 * 1024;

export type NoFile = Exclude<FileRead, { kind: 'file' }>;

export const ABSENT: NoFile = Object.freeze({ kind: 'absent' });

export const OUTSIDE: NoFile = Object.freeze({
  kind: 'unreadable',
  reason: 'outside-root',
  detail: 'it leads outside the repository',
});

export const ioFailure = (detail: string): NoFile => ({ kind: 'unreadable', reason: 'io', detail });

export const LINK_LOOP: NoFile = Object.freeze(ioFailure('its symbolic links form a loop'));

/** The listing of a folder that could not be reached. The cause is not enumerable, so the list still equals `[]`. */
export const noListing = (why: NoFile): Listing =>
  why.kind === 'absent' ? [] : Object.defineProperty([], 'unreadable', { value: why });

export function notAFile(isFolder: boolean): NoFile {
  const detail = isFolder ? 'it is a folder, not a file' : 'it is a pipe, socket or device, not a file';
  return { kind: 'unreadable', reason: 'not-a-file', detail };
}

export function tooLarge(size: number, maxBytes: number): NoFile {
  const mebibytes = maxBytes / 1024 / 1024;
  const limit = mebibytes >= 1 && Number.isInteger(mebibytes) ? `${mebibytes} MiB` : `${maxBytes} bytes`;
  return { kind: 'unreadable', reason: 'too-large', detail: `it has ${size} bytes, over the limit of ${limit}` };
}

export function systemFailure(error: unknown): NoFile {
  const code = codeOf(error);
  if (code === 'ENOENT' || code === 'ENOTDIR') return ABSENT;
  if (code === 'ELOOP') return LINK_LOOP;
  return ioFailure(code === 'EACCES' ? 'permission to read it is denied' : `the system could not read it (${code})`);
}

/** Should a pipe take the file's place after it was examined, opening it still does not block. */
const WITHOUT_BLOCKING = fs.constants.O_RDONLY | fs.constants.O_NONBLOCK;

/** Reads a file that `stats` describes. Throws what the system does. */
export function readExamined(file: string, stats: fs.Stats, maxBytes: number, symlink: boolean): FileRead {
  if (!stats.isFile()) return notAFile(stats.isDirectory());
  if (stats.size > maxBytes) return tooLarge(stats.size, maxBytes);
  const descriptor = fs.openSync(file, WITHOUT_BLOCKING);
  try {
    // One byte more than expected shows that the file has grown, or was replaced by a longer one.
    const bytes = Buffer.allocUnsafe(stats.size + 1);
    let length = 0;
    for (let count = -1; count !== 0 && (count < 0 || length < stats.size); length += count) {
      count = fs.readSync(descriptor, bytes, length, bytes.length - length, length);
    }
    const now = length > stats.size ? fs.fstatSync(descriptor) : stats;
    if (now.size > stats.size) return readExamined(file, now, maxBytes, symlink);
    return { kind: 'file', bytes: bytes.subarray(0, Math.min(length, stats.size)), symlink };
  } finally {
    fs.closeSync(descriptor);
  }
}

/**
 * Reads a file that was regular a moment ago in three system calls, without examining it again. Null when it does not
 * fit in `scratch`, or is no longer what it was.
 */
export function readSmallFile(file: string, scratch: Buffer): Buffer | null {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, WITHOUT_BLOCKING | fs.constants.O_NOFOLLOW);
    const length = fs.readSync(descriptor, scratch, 0, scratch.length, 0);
    if (length === scratch.length) return null;
    const bytes = Buffer.allocUnsafe(length);
    scratch.copy(bytes, 0, 0, length);
    return bytes;
  } catch {
    return null;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

/**
 * Reads a regular file, following symbolic links wherever they lead. Never throws, never opens a pipe or a device, and
 * refuses a file over `maxBytes` before reading it.
 */
export function readRegularFile(absolutePath: string, maxBytes: number): FileRead {
  try {
    const stats = fs.lstatSync(absolutePath, { throwIfNoEntry: false });
    if (!stats) return ABSENT;
    const symlink = stats.isSymbolicLink();
    return readExamined(absolutePath, symlink ? fs.statSync(absolutePath) : stats, maxBytes, symlink);
  } catch (error) {
    return systemFailure(error);
  }
}
