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

/** The git directories of the linked worktrees. */
export function linkedGitDirs(commonDir: string): string[] {
  const folder = path.join(commonDir, 'worktrees');
  return fs.existsSync(folder) ? fs.readdirSync(folder).map((name) => path.join(folder, name)) : [];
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
