import fs from 'node:fs';
import path from 'node:path';
import { MAX_DOCUMENT_BYTES, readRegularFile } from './files/regular-file.js';

/** One of git's small state files without its final line break, or null when there is none. */
export function readGitFile(gitDir: string, name: string): string | null {
  const file = readRegularFile(path.join(gitDir, name), MAX_DOCUMENT_BYTES);
  return file.kind === 'file' ? file.bytes.toString().replace(/\r?\n$/, '') : null;
}

export const hasGitFile = (gitDir: string, name: string): boolean => fs.existsSync(path.join(gitDir, name));

export const commonDirOf = (gitDir: string): string => path.resolve(gitDir, readGitFile(gitDir, 'commondir') ?? '.');

/** Null when a call to the file system fails, as any can while another process removes what it looks at. */
export function orNull<Result>(call: () => Result): Result | null {
  try {
    return call() ?? null;
  } catch {
    return null;
  }
}

export const statsOf = (file: string): fs.Stats | null =>
  orNull(() => fs.lstatSync(file, { throwIfNoEntry: false }) ?? null);

export const realPathOf = (file: string): string | null => orNull(() => fs.realpathSync.native(file));

/** The git directory that a folder's `.git` is, or names. */
export const gitDirAt = (top: string): string =>
  path.resolve(top, readGitFile(top, '.git')?.slice('gitdir: '.length).trim() ?? '.git');

/** The nearest folder with a `.git`. Git nearly always takes it for the top, but only a back end can say. */
export function nearestTop(folder: string): string | null {
  if (hasGitFile(folder, '.git')) return folder;
  const parent = path.dirname(folder);
  return parent === folder ? null : nearestTop(parent);
}

/** The git directories of the linked worktrees. */
export function linkedGitDirs(commonDir: string): string[] {
  const folder = path.join(commonDir, 'worktrees');
  const names = fs.existsSync(folder) ? orNull(() => fs.readdirSync(folder)) : null;
  return names?.map((name) => path.join(folder, name)) ?? [];
}

/** Where a linked worktree is recorded to be. */
export function linkedTop(gitDir: string): string | null {
  const dotGit = readGitFile(gitDir, 'gitdir');
  return dotGit ? path.dirname(path.resolve(gitDir, dotGit)) : null;
}

/** Whether the worktree is a sparse checkout, or has been one. */
export const maybeSparse = (gitDir: string): boolean => hasGitFile(gitDir, 'info/sparse-checkout');

/** The commits at which a shallow history is cut off. */
export function shallowCommits(commonDir: string): Set<string> {
  return new Set(readGitFile(commonDir, 'shallow')?.split('\n').filter(Boolean));
}

/** The parents that git uses in place of those that a commit records. */
export function graftedParents(commonDir: string): Map<string, string[]> {
  const lines = [...(readGitFile(commonDir, 'info/grafts')?.split('\n') ?? []), ...shallowCommits(commonDir)];
  return new Map(lines.map((line) => line.trim().split(' ')).map(([sha = '', ...parents]) => [sha, parents]));
}
