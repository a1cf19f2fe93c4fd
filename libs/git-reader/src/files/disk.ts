import fs from 'node:fs';
import path from 'node:path';
import { below, byName, joinPath, splitPath, toTopWithinRoot } from '../paths.js';
import type { DirEntry, FileRead, FileSource } from '../types.js';
import { ABSENT, MAX_DOCUMENT_BYTES, OUTSIDE, readExamined, systemFailure, type NoFile } from './regular-file.js';

interface Found {
  kind: 'found';
  /** Absolute, and free of symbolic links. */
  real: string;
  stats: fs.Stats;
  symlink: boolean;
}

const typeOf = (entry: fs.Dirent | fs.Stats): DirEntry['type'] =>
  entry.isFile() ? 'file' : entry.isDirectory() ? 'directory' : 'other';

/** The git directory holds credentials and is no part of any commit, so it counts as outside. */
export const entersGitDir = (fromTop: string): boolean => /(?:^|\/)\.git(?:\/|$)/i.test(fromTop);

/** The files below `top`, named from the root that `prefix` gives. */
export class DiskFiles implements FileSource {
  /** The real path of each folder met so far, so that a read examines only the last segment of its path. */
  readonly #folders = new Map<string, string>();

  constructor(
    private readonly top: string,
    private readonly prefix: string,
  ) {}

  readonly read = async (name: string, maxBytes = MAX_DOCUMENT_BYTES): Promise<FileRead> => {
    const found = this.find(name);
    try {
      return found.kind === 'found' ? readExamined(found.real, found.stats, maxBytes, found.symlink) : found;
    } catch (error) {
      return systemFailure(error);
    }
  };

  readonly list = async (name: string): Promise<DirEntry[]> => {
    const dir = toTopWithinRoot(this.prefix, name);
    if (dir === null || entersGitDir(dir)) return [];
    try {
      const real = this.#folder(dir);
      if (typeof real !== 'string') return [];
      const entries: DirEntry[] = [];
      for (const entry of fs.readdirSync(real, { withFileTypes: true })) {
        if (entry.name === '.git') continue;
        if (entry.isDirectory()) this.#folders.set(joinPath(dir, entry.name), real + path.sep + entry.name);
        const type = entry.isSymbolicLink() ? this.#linkType(joinPath(name, entry.name)) : typeOf(entry);
        entries.push({ name: entry.name, type });
      }
      return entries.sort(byName);
    } catch {
      return [];
    }
  };

  /** What a path from the root leads to. */
  find(name: string): Found | NoFile {
    const fromTop = toTopWithinRoot(this.prefix, name);
    if (fromTop === null || entersGitDir(fromTop)) return OUTSIDE;
    try {
      return this.#examine(fromTop);
    } catch (error) {
      return systemFailure(error);
    }
  }

  #linkType(name: string): DirEntry['type'] {
    const target = this.find(name);
    return target.kind === 'found' ? typeOf(target.stats) : 'other';
  }

  #examine(fromTop: string): Found | NoFile {
    const [dir, name] = splitPath(fromTop);
    const folder = this.#folder(dir);
    if (typeof folder !== 'string') return folder;
    const file = folder + path.sep + name;
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    if (!stats) return ABSENT;
    if (!stats.isSymbolicLink()) return { kind: 'found', real: file, stats, symlink: false };

    // A link that points outside is refused whether or not something is there.
    const real = fs.existsSync(file) ? fs.realpathSync.native(file) : path.resolve(folder, fs.readlinkSync(file));
    const target = below(fs.realpathSync.native(this.top), real);
    if (target === null || entersGitDir(target)) return OUTSIDE;
    return { kind: 'found', real, stats: fs.statSync(file), symlink: true };
  }

  #folder(dir: string): string | NoFile {
    const known = this.#folders.get(dir);
    if (known !== undefined) return known;
    let real: string;
    if (dir === '') {
      real = fs.realpathSync.native(this.top);
    } else {
      const found = this.#examine(dir);
      if (found.kind !== 'found') return found;
      if (!found.stats.isDirectory()) return ABSENT;
      real = found.real;
    }
    this.#folders.set(dir, real);
    return real;
  }
}

/** The files of a plain folder, read without git. A symbolic link is followed only within the folder. */
export function directoryFiles(root: string): FileSource {
  return new DiskFiles(path.resolve(root), '');
}
