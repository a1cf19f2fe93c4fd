import fs from 'node:fs';
import path from 'node:path';
import { commonDirOf, hasGitFile, readGitFile } from './git-dir.js';

const MANY_OBJECTS = 10_000;
/** A pack's index holds an id, a checksum and an offset for each object. */
const INDEX_BYTES_PER_OBJECT = 28;

function nearestGitDir(folder: string): string | null {
  if (hasGitFile(folder, '.git')) {
    return path.resolve(folder, readGitFile(folder, '.git')?.slice('gitdir: '.length) ?? '.git');
  }
  const parent = path.dirname(folder);
  return parent === folder ? null : nearestGitDir(parent);
}

/** An estimate from the packs, taken without either back end. It is fit for choosing one, and for nothing else. */
export function isLargeRepository(cwd: string): boolean {
  const gitDir = nearestGitDir(cwd);
  if (gitDir === null) return false;
  const packs = path.join(commonDirOf(gitDir), 'objects', 'pack');
  try {
    const indexes = fs.readdirSync(packs).filter((name) => name.endsWith('.idx'));
    const bytes = indexes.reduce((sum, name) => sum + fs.statSync(path.join(packs, name)).size, 0);
    return bytes > MANY_OBJECTS * INDEX_BYTES_PER_OBJECT;
  } catch {
    // There are no packs, or git is replacing them just now.
    return false;
  }
}
