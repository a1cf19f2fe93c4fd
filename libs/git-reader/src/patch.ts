import type { FileComparison } from './backend.js';
import { notFetched } from './errors.js';

/** Reads patches that have full ids, and gives a file's added lines. Finding it by its blobs spares unquoting paths. */
export function addedLinesIn(patches: string): (file: FileComparison) => string[] {
  const byBlobs = new Map<string, string[]>();
  let added: string[] = [];
  let inHunk = false;
  for (const line of patches.split('\n')) {
    if (line.startsWith('diff ')) inHunk = false;
    else if (line.startsWith('@@')) inHunk = true;
    else if (line.startsWith('index ')) byBlobs.set(line.split(' ')[1] ?? '', (added = []));
    else if (inHunk && line.startsWith('+')) added.push(line.slice(1));
  }
  return ({ blobs }) => {
    const lines = byBlobs.get(`${blobs.from ?? '0'.repeat(blobs.to.length)}..${blobs.to}`);
    if (!lines) throw notFetched();
    return [...lines];
  };
}
