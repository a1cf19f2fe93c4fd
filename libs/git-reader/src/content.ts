import fs from 'node:fs';
import path from 'node:path';
import type { Backend, DirtyPath, TreePair } from './backend.js';
import { memoize } from './batch.js';
import { CommittedFiles } from './files/committed.js';
import { DiskFiles } from './files/disk.js';
import { sparseFiles } from './files/sparse.js';
import { maybeSparse } from './git-dir.js';
import type { Movement } from './movement/movement.js';
import { isFile, MODE, sameEntry, type TreeEntry } from './object-format.js';
import type { Objects } from './objects.js';
import { below, byBytes, isWithin, splitPath, toRoot, toTop } from './paths.js';
import type { FileSource, GitReader, Place, Tracking, Worktree, WorktreeRef } from './types.js';
import { isUsable } from './worktrees.js';

type ContentQueries = Pick<
  GitReader,
  | 'status'
  | 'unmerged'
  | 'files'
  | 'diff'
  | 'addedLines'
  | 'changedSince'
  | 'blobId'
  | 'realPath'
  | 'tracking'
  | 'wouldIgnore'
>;

interface Sources {
  backend: Backend;
  objects: Objects;
  /** The root that the reader was opened on. One status of it answers for every folder below. */
  opened: string;
  worktrees(): Promise<Worktree[]>;
  movement: Movement;
}

const byPath = (worktree: WorktreeRef) => worktree.path;

/** Finds what is dirty in a part of a worktree that holds the given path. All paths are from the top. */
export type Dirt = (worktree: WorktreeRef, fromTop: string) => Promise<Map<string, DirtyPath>>;

/** Whether another process has begun to remove a worktree since it was listed. `hasMoved` then says so. */
const isLeaving = ({ current, gitDir, path: top }: WorktreeRef, movement: Movement) =>
  !current && (!isUsable(gitDir, top) || movement.hasLostFiles(gitDir));

export function dirtReader({ backend, opened, worktrees, movement }: Sources): Dirt {
  async function readStatus(worktree: WorktreeRef, scope: string): Promise<DirtyPath[]> {
    try {
      const entries = await backend.status(worktree.path, scope);
      movement.noteStatus(worktree.gitDir, entries);
      return entries;
    } catch (error) {
      if (isLeaving(worktree, movement)) return [];
      throw error;
    }
  }

  /** What is dirty below `scope`, by path from the top. */
  const dirt = memoize(
    async (worktree: WorktreeRef, scope: string): Promise<Map<string, DirtyPath>> => {
      if (!worktree.present) return new Map();
      const [entries, all] = await Promise.all([readStatus(worktree, scope), worktrees()]);
      // Git lists a worktree inside this one as a folder or, when its link is stale, file by file.
      const nested = all.flatMap((other) => below(worktree.path, other.path) || []).map((dir) => `${dir}/`);
      const own = entries.filter(({ path, untracked }) => !untracked || !nested.some((dir) => path.startsWith(dir)));
      // A file that was taken out of the index is listed twice. The later, untracked, entry wins.
      return new Map(own.map((entry) => [entry.path.replace(/\/$/, ''), entry]));
    },
    (worktree, scope) => `${worktree.path}\0${scope}`,
  );
  return (worktree, fromTop) => dirt(worktree, fromTop.startsWith(opened) ? opened : '');
}

export function contentQueries({ backend, objects, movement }: Sources, dirt: Dirt, prefix: string): ContentQueries {
  // Most commits have the same content in most files.
  const blob = memoize(backend.blob, ({ id }, maxBytes) => `${id} ${maxBytes}`);
  const committed = memoize((sha: string) => new CommittedFiles({ top: backend.top, blob }, objects, sha, prefix));
  const onDisk = memoize((worktree: WorktreeRef) => new DiskFiles(worktree.path, prefix), byPath);

  async function dirtyPaths(worktree: WorktreeRef, wanted: (entry: DirtyPath) => boolean): Promise<string[]> {
    const entries = [...(await dirt(worktree, prefix))].filter(([name, it]) => name.startsWith(prefix) && wanted(it));
    return entries.map(([name]) => toRoot(prefix, name)).sort(byBytes);
  }

  const dirtAt = async (worktree: WorktreeRef, fromTop: string) => (await dirt(worktree, fromTop)).get(fromTop);

  const isDirty = async (worktree: WorktreeRef, name: string) => !!(await dirtAt(worktree, toTop(prefix, name) ?? ''));

  const sparseHead = (worktree: WorktreeRef) =>
    worktree.present && worktree.head !== null && maybeSparse(worktree.gitDir) ? committed(worktree.head) : null;

  const worktreeFiles = memoize((worktree: WorktreeRef): FileSource => {
    const head = sparseHead(worktree);
    return head ? sparseFiles(onDisk(worktree), head, (name) => isDirty(worktree, name)) : onDisk(worktree);
  }, byPath);

  async function rootTrees(from: string, to: string): Promise<TreePair> {
    const [older, newer] = await Promise.all([objects.commit(from), objects.commit(to)]);
    return [older.tree, newer.tree];
  }

  const countLines = memoize(
    async (from: string, to: string) => (from === to ? [] : backend.countLines(await rootTrees(from, to))),
    (from, to) => `${from} ${to}`,
  );

  /** Null for a file that was deleted after it was seen. */
  const hashFile = (worktree: WorktreeRef, fromTop: string) =>
    backend.hashFile(worktree.path, fromTop).catch((error: unknown) => {
      if (fs.existsSync(path.join(worktree.path, fromTop)) && !isLeaving(worktree, movement)) throw error;
      return null;
    });

  async function differsOnDisk(before: TreeEntry | undefined, worktree: WorktreeRef, now: DirtyPath): Promise<boolean> {
    if (now.untracked || now.mode !== (before?.mode ?? 0) || now.mode === MODE.submodule) return true;
    if (!before) return false;
    const file = path.join(worktree.path, now.path);
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    if (stats?.isFile()) return before.id !== (await hashFile(worktree, now.path));
    if (!stats?.isSymbolicLink()) return true;
    return !(await backend.object(before.id, stats.size))?.bytes?.equals(fs.readlinkSync(file, 'buffer'));
  }

  /** A file that `git status` does not list is as HEAD has it, so most answers need nothing from the disk. */
  async function differs(sha: string, place: Place, fromTop: string): Promise<boolean> {
    const [before, dirty] = await Promise.all([
      objects.entry(sha, fromTop),
      'worktree' in place ? dirtAt(place.worktree, fromTop) : undefined,
    ]);
    if (dirty && 'worktree' in place) return differsOnDisk(before, place.worktree, dirty);
    const tip = 'worktree' in place ? place.worktree.head : place.commit;
    return !sameEntry(before, tip === null ? undefined : await objects.entry(tip, fromTop));
  }

  async function committedBlob(files: CommittedFiles, name: string): Promise<string | null> {
    const found = await files.find(name);
    return found.kind === 'found' && isFile(found.mode) ? found.id : null;
  }

  /** Where a path from the root leads, as a path from the top. */
  async function leadsTo(place: Place, name: string): Promise<string | null> {
    if ('commit' in place) {
      const found = await committed(place.commit).find(name);
      return found.kind === 'found' ? found.real : null;
    }
    const { worktree } = place;
    const found = onDisk(worktree).find(name);
    if (found.kind === 'found') return below(worktree.path, found.real);
    const isLeftOut = found.kind === 'absent' && sparseHead(worktree) && !(await isDirty(worktree, name));
    return isLeftOut && worktree.head !== null ? leadsTo({ commit: worktree.head }, name) : null;
  }

  async function isInSubmodule(sha: string, fromTop: string): Promise<boolean> {
    if (fromTop === '') return false;
    return (await objects.entry(sha, fromTop))?.mode === MODE.submodule || isInSubmodule(sha, splitPath(fromTop)[0]);
  }

  async function tracking(place: Place, name: string): Promise<Tracking> {
    const sha = 'commit' in place ? place.commit : place.worktree.head;
    const real = await leadsTo(place, name);
    if (sha !== null && (await isInSubmodule(sha, real ?? toTop(prefix, name) ?? ''))) return 'submodule';
    if (real === null) return 'absent';
    if ('commit' in place || (sha !== null && (await objects.entry(sha, real)))) return 'committed';
    // Git lists a new folder file by file, and a repository inside this one as a single folder.
    const dirty = [...(await dirt(place.worktree, real)).keys()];
    return dirty.some((listed) => isWithin(real, listed) || isWithin(listed, real)) ? 'uncommitted' : 'ignored';
  }

  return {
    tracking,

    async wouldIgnore(worktree, name) {
      const fromTop = toTop(prefix, name);
      return fromTop !== null && backend.ignores(worktree.path, fromTop);
    },

    async realPath(place, name) {
      const real = await leadsTo(place, name);
      return real === null ? null : toRoot(prefix, real);
    },

    files: (place) => ('commit' in place ? committed(place.commit) : worktreeFiles(place.worktree)),

    status: (worktree) => dirtyPaths(worktree, () => true),

    unmerged: (worktree) => dirtyPaths(worktree, (entry) => entry.unmerged),

    async diff(from, to) {
      const changes = (await countLines(from, to)).map(({ path, lines }) => ({ path: toRoot(prefix, path), lines }));
      return changes.sort((a, b) => byBytes(a.path, b.path));
    },

    async addedLines(from, to, name) {
      const path = toTop(prefix, name);
      if (path === null) return [];
      const [before, after] = await Promise.all([objects.entry(from, path), objects.entry(to, path)]);
      if (!after || !(isFile(after.mode) || after.mode === MODE.link)) return [];
      const comparable = before && (before.mode === after.mode || (isFile(before.mode) && isFile(after.mode)));
      const blobs = { from: comparable ? before.id : null, to: after.id };
      return blobs.from === blobs.to ? [] : backend.addedLines({ trees: await rootTrees(from, to), path, blobs });
    },

    async changedSince(sha, place, names) {
      const paths = [...new Set(names.flatMap((name) => toTop(prefix, name) ?? []))];
      const changed = await Promise.all(paths.map((fromTop) => differs(sha, place, fromTop)));
      return paths.flatMap((fromTop, index) => (changed[index] ? toRoot(prefix, fromTop) : [])).sort(byBytes);
    },

    async blobId(place, name) {
      if ('commit' in place) return committedBlob(committed(place.commit), name);
      const { worktree } = place;
      const found = onDisk(worktree).find(name);
      if (found.kind === 'found') {
        return found.stats.isFile() ? hashFile(worktree, toTop(prefix, name) ?? name) : null;
      }
      const head = found.kind === 'absent' && sparseHead(worktree);
      return head && !(await isDirty(worktree, name)) ? committedBlob(head, name) : null;
    },
  };
}
