import fs from 'node:fs';
import path from 'node:path';
import { hasGitFile, orNull, readGitFile, statsOf } from '../git-dir.js';

/** A sign of work that is older than this was left by a crash, or by a command that waits for a hook or a person. */
const STALE_MS = 10_000;

/** How long ago the newest of some files was written. A clock that is ahead must not keep one new for ever. */
export const ageOf = (files: readonly string[]): number =>
  Math.min(...files.map((file) => Math.abs(Date.now() - (statsOf(file)?.mtimeMs ?? -Infinity))));

/** `git worktree add` locks the worktree first, and writes its index when all the files are there. */
export function isBeingAdded(gitDir: string): boolean {
  const lock = readGitFile(gitDir, 'locked');
  return lock === 'initializing' || (lock !== null && !hasGitFile(gitDir, 'index'));
}

/** A conflict and an `edit` leave `stopped-sha`; a `break` leaves only its line in the list of steps done. */
const isStopped = (rebase: string): boolean =>
  hasGitFile(rebase, 'stopped-sha') || /(?:^|\n)b(?:reak)?\s*$/.test(readGitFile(rebase, 'done') ?? '');

/** Whether a git command shows that it is changing this worktree right now. */
export function isGitAtWork(gitDir: string): boolean {
  const isFresh = (name: string) => ageOf([path.join(gitDir, name)]) < STALE_MS;
  return (
    isFresh('index.lock') ||
    isFresh('HEAD.lock') ||
    (isFresh('rebase-merge') && !isStopped(path.join(gitDir, 'rebase-merge'))) ||
    (isFresh('locked') && isBeingAdded(gitDir))
  );
}

function firstEntry(folder: string): fs.Dirent | null {
  const listing = fs.opendirSync(folder, { bufferSize: 1 });
  try {
    return listing.readSync();
  } finally {
    listing.closeSync();
  }
}

/**
 * `git worktree remove` takes no lock. It deletes files depth first, in the order in which the system lists them, and the
 * git directory last. This gives the way from a folder down to the file that would go next.
 */
export function nextToGo(folder: string): string[] {
  const entry = orNull(() => firstEntry(folder));
  if (!entry) return [folder];
  const inner = path.join(folder, entry.name);
  // Still listed and yet not to be found: its name is not UTF-8, or the folder may not be entered.
  if (!statsOf(inner) && orNull(() => firstEntry(folder))?.name === entry.name) return [folder];
  return [folder, ...(entry.isDirectory() ? nextToGo(inner) : [inner])];
}
