import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { DirtyPath } from '../backend.js';
import { codeOf } from '../errors.js';
import type { Index, Opened } from './api.js';

const ASSUME_UNCHANGED = 0x8000;
const SKIP_WORKTREE = 0x4000;

/** Git does not look on disk for a file with either bit set, but libgit2 notices when one is gone. */
function isUnwatched(index: Index, file: string): boolean {
  const entry = index.getByPath(file, 0);
  return !!entry && (entry.flags & ASSUME_UNCHANGED) + (entry.flagsExtended & SKIP_WORKTREE) > 0;
}

/** Git passes over the files of a folder that it may not enter, but libgit2 calls them deleted. */
function isOutOfReach(file: string): boolean {
  try {
    fs.lstatSync(file, { throwIfNoEntry: false });
    return false;
  } catch (error) {
    return codeOf(error) === 'EACCES';
  }
}

/** Unlike git, libgit2 gives up when a file changes as it is being read, which is routine while an agent works. */
function persistently<Result>(attempt: () => Promise<Result>, attempts = 5): Promise<Result> {
  return attempts === 1 ? attempt() : attempt().catch(() => persistently(attempt, attempts - 1));
}

export async function status({ git, repo }: Opened, prefix: string): Promise<DirtyPath[]> {
  const { OPT, STATUS } = git.Status;
  const flags = OPT.INCLUDE_UNTRACKED | OPT.RECURSE_UNTRACKED_DIRS | OPT.DISABLE_PATHSPEC_MATCH;
  const options = prefix === '' ? { flags } : { flags, pathspec: [prefix] };
  const list = await persistently(() => git.StatusList.create(repo, options));
  const index = await repo.index();
  const isUnseen = (file: string) => isUnwatched(index, file) || isOutOfReach(`${repo.workdir()}${file}`);
  const dirty: DirtyPath[] = [];
  for (let at = 0; at < list.entrycount(); at++) {
    const entry = git.Status.byIndex(list, at);
    const file = (entry.indexToWorkdir() ?? entry.headToIndex())?.newFile();
    if (!file || (entry.status() === STATUS.WT_DELETED && isUnseen(file.path()))) continue;
    const [untracked, unmerged] = [(entry.status() & STATUS.WT_NEW) !== 0, (entry.status() & STATUS.CONFLICTED) !== 0];
    dirty.push({ path: file.path(), untracked, staged: !!entry.headToIndex(), unmerged, mode: file.mode() });
  }
  return dirty;
}

/** nodegit hands over filtered content as text. Bytes that are not UTF-8 get their line endings converted here. */
function filteredBytes(raw: Buffer, filtered: string): Buffer {
  if (filtered === raw.toString()) return raw;
  return isUtf8(raw) ? Buffer.from(filtered) : Buffer.from(raw.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
}

export async function hashFile({ git, repo }: Opened, top: string, name: string): Promise<string> {
  const filters = await git.FilterList.load(repo, null, name, git.Filter.MODE.TO_ODB, git.Filter.FLAG.ALLOW_UNSAFE);
  const raw = fs.readFileSync(path.join(top, name));
  const bytes = filters ? filteredBytes(raw, await filters.applyToFile(repo, name)) : raw;
  return createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex');
}
