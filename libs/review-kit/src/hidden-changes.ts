import fs from 'node:fs';
import path from 'node:path';
import { git, records } from './git.js';
import { entryAt, type Project } from './locations.js';

const SYMLINK = '120000';
const SUBMODULE = '160000';
/** Keeps a command line well under the system's limit. */
const PATHS_PER_COMMAND = 100;

interface Flagged {
  name: string;
  mode: string;
  blob: string;
  skipWorktree: boolean;
}

/** `ls-files -v` tags an assume-unchanged entry in lower case, and a skip-worktree one with an S. */
function parseFlagged(listing: Buffer): Flagged[] {
  return records(listing).flatMap((record) => {
    const [lead, tag, mode = '', blob = ''] = /^([a-zS]) (\d+) (\w+) \d\t/.exec(record) ?? [];
    if (lead === undefined || mode === SUBMODULE) return [];
    return [{ name: record.slice(lead.length), mode, blob, skipWorktree: tag?.toUpperCase() === 'S' }];
  });
}

async function anyDiffers(project: Project, flagged: readonly Flagged[]): Promise<boolean> {
  const files: Flagged[] = [];
  for (const item of flagged) {
    const file = path.join(project.location.top, item.name);
    const entry = entryAt(file);
    if (entry === 'absent' && item.skipWorktree) continue;
    if (typeof entry === 'string') return true;
    if (entry.isFile()) files.push(item);
    else if (!entry.isSymbolicLink() || item.mode !== SYMLINK) return true;
    else if (!fs.readlinkSync(file, 'buffer').equals(await git(project, 'cat-file', 'blob', item.blob))) return true;
  }
  for (let start = 0; start < files.length; start += PATHS_PER_COMMAND) {
    const batch = files.slice(start, start + PATHS_PER_COMMAND);
    const blobs = await git(project, 'hash-object', '--', ...batch.map(({ name }) => name));
    if (blobs.toString() !== batch.map(({ blob }) => `${blob}\n`).join('')) return true;
  }
  return false;
}

/** Whether a tree with an empty fingerprint is dirty all the same: in a submodule, or in a file that git overlooks. */
export async function hasHiddenChanges(project: Project): Promise<boolean> {
  const diff = ['diff', '--no-ext-diff', '--no-textconv', '--ignore-submodules=none'];
  const [staged, unstaged, listing] = await Promise.all([
    git(project, ...diff, '--cached'),
    git(project, ...diff),
    git(project, 'ls-files', '-v', '--stage', '-z'),
  ]);
  return staged.length > 0 || unstaged.length > 0 || anyDiffers(project, parseFlagged(listing));
}
