import { isUtf8 } from 'node:buffer';
import { MAX_DOCUMENT_BYTES, readRegularFile } from '@workflow-status/git-reader';
import { entryAt } from './locations.js';

export type TextRead = { kind: 'text'; text: string } | { kind: 'absent' } | { kind: 'unreadable'; cause: string };

/** Reads as strictly as the kit does: a regular file of valid UTF-8, with any BOM kept. */
export function readText(file: string, { followLink = false } = {}): TextRead {
  const unreadable = (cause: string): TextRead => ({ kind: 'unreadable', cause });
  const entry = entryAt(file);
  const isLink = typeof entry === 'object' && entry.isSymbolicLink();
  if (isLink && !followLink) return unreadable('it is a symbolic link');
  const read = readRegularFile(file, MAX_DOCUMENT_BYTES);
  if (read.kind === 'absent') return isLink ? unreadable('it is a symbolic link to nothing') : read;
  if (read.kind === 'unreadable') return unreadable(read.detail);
  return isUtf8(read.bytes) ? { kind: 'text', text: read.bytes.toString('utf8') } : unreadable('it is not valid UTF-8');
}
