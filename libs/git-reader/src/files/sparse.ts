import { messageOf } from '../errors.js';
import { byName, joinPath } from '../paths.js';
import type { DirEntry, FileRead, FileSource } from '../types.js';
import { ioFailure } from './regular-file.js';

/**
 * The files of a sparse checkout. What HEAD has and the disk lacks was left out, unless `isDirty` says that it was
 * deleted.
 */
export function sparseFiles(
  disk: FileSource,
  head: FileSource,
  isDirty: (path: string) => Promise<boolean>,
): FileSource {
  async function isLeftOut(dir: string, { name, type }: DirEntry): Promise<boolean> {
    const path = joinPath(dir, name);
    if (await isDirty(path)) return false;
    if (type !== 'directory') return true;
    const entries = await head.list(path);
    for (const entry of entries) if (await isLeftOut(path, entry)) return true;
    // Only a submodule is a folder with nothing in it.
    return entries.length === 0;
  }

  async function read(path: string, maxBytes?: number): Promise<FileRead> {
    const onDisk = await disk.read(path, maxBytes);
    if (onDisk.kind !== 'absent') return onDisk;
    return isDirty(path).then(
      (deleted) => (deleted ? onDisk : head.read(path, maxBytes)),
      (error: unknown) => ioFailure(messageOf(error)),
    );
  }

  return {
    read,

    readAll: (paths, maxBytes) => Promise.all(paths.map((path) => read(path, maxBytes))),

    async list(dir) {
      const [onDisk, committed] = await Promise.all([disk.list(dir), head.list(dir)]);
      if (onDisk.unreadable) return onDisk;
      const names = new Set(onDisk.map((entry) => entry.name));
      const absent = committed.filter((entry) => !names.has(entry.name));
      const leftOut = await Promise.all(absent.map((entry) => isLeftOut(dir, entry)));
      return [...onDisk, ...absent.filter((_, index) => leftOut[index])].sort(byName);
    },
  };
}
