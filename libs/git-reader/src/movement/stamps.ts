import fs from 'node:fs';
import path from 'node:path';
import { linkedGitDirs, orNull, statsOf } from '../git-dir.js';

export const OPERATION_FILES = [
  'rebase-merge',
  'rebase-apply',
  'sequencer',
  'MERGE_HEAD',
  'CHERRY_PICK_HEAD',
  'REVERT_HEAD',
];

/** What a git directory holds that an answer depends on. */
const STATE_FILES = new Set([
  ...OPERATION_FILES,
  ...['HEAD', 'index', 'BISECT_LOG', 'locked', 'gitdir', 'commondir', 'packed-refs', 'reftable', 'shallow'],
]);

const REF_FOLDERS = ['refs/heads', 'refs/remotes', 'refs/tags'];

/** Git replaces a file by renaming another over it, so the inode tells two writes apart within one tick of the clock. */
function stampOf(file: string): string {
  const stats = statsOf(file);
  return stats ? `${file} ${stats.ino} ${stats.size} ${stats.mtimeMs}` : '';
}

/** Each write of a ref changes its folder, which spares a look at every ref. */
function refStamps(folder: string): string[] {
  const stamp = stampOf(folder);
  const entries = (stamp && orNull(() => fs.readdirSync(folder, { withFileTypes: true }))) || [];
  const inner = entries
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name }) => refStamps(path.join(folder, name)));
  return [`${stamp} ${entries.length}`, ...inner];
}

function stateStamps(gitDir: string): string[] {
  const names = orNull(() => fs.readdirSync(gitDir)) ?? [];
  return names.filter((name) => STATE_FILES.has(name)).map((name) => stampOf(path.join(gitDir, name)));
}

/** A text that changes whenever refs, the list of worktrees, or a worktree's HEAD, index or operation does. */
export function stampRepository(commonDir: string): string {
  return [
    ...REF_FOLDERS.flatMap((name) => refStamps(path.join(commonDir, name))),
    stampOf(path.join(commonDir, 'logs/refs/stash')),
    ...[commonDir, ...linkedGitDirs(commonDir)].flatMap(stateStamps),
  ].join('\n');
}
