import fs from 'node:fs';
import path from 'node:path';
import { orNull } from '../git-dir.js';
import { below, byName, joinPath, splitPath, toTopWithinRoot } from '../paths.js';
import type { DirEntry, FileRead, FileSource, Listing } from '../types.js';
import {
  ABSENT,
  MAX_DOCUMENT_BYTES,
  noListing,
  OUTSIDE,
  readExamined,
  readSmallFile,
  systemFailure,
  type NoFile,
} from './regular-file.js';

interface Found {
  kind: 'found';
  /** Absolute, and free of symbolic links. */
  real: string;
  stats: fs.Stats;
  symlink: boolean;
}

const SMALL_FILE_BYTES = 64 * 1024;

const typeOf = (entry: fs.Dirent | fs.Stats): DirEntry['type'] =>
  entry.isFile() ? 'file' : entry.isDirectory() ? 'directory' : 'other';

/** The git directory holds credentials and is no part of any commit, so it counts as outside. */
export const entersGitDir = (fromTop: string): boolean => /(?:^|\/)\.git(?:\/|$)/i.test(fromTop);

/** The files below `top`, named from the root that `prefix` gives. */
export class DiskFiles implements FileSource {
  /** The real path of each folder met so far, so that a read examines only the last segment of its path. */
  readonly #folders = new Map<string, string>();
  /** The real path of each regular file that a listing has shown, which a read need not examine at all. */
  readonly #files = new Map<string, string>();
  /** The names that each folder lists, by its real path. */
  readonly #names = new Map<string, Set<string>>();
  #scratch: Buffer | undefined;

  constructor(
    private readonly top: string,
    private readonly prefix: string,
  ) {}

  readonly read = async (name: string, maxBytes = MAX_DOCUMENT_BYTES): Promise<FileRead> => this.#read(name, maxBytes);

  readonly readAll = async (names: readonly string[], maxBytes = MAX_DOCUMENT_BYTES): Promise<FileRead[]> =>
    names.map((name) => this.#read(name, maxBytes));

  readonly list = async (name: string): Promise<Listing> => {
    const dir = toTopWithinRoot(this.prefix, name);
    if (dir === null || entersGitDir(dir)) return noListing(OUTSIDE);
    try {
      const real = this.#folder(dir);
      if (typeof real !== 'string') return noListing(real);
      const entries: DirEntry[] = [];
      for (const entry of fs.readdirSync(real, { withFileTypes: true })) {
        if (entry.name === '.git') continue;
        const [fromTop, type] = [joinPath(dir, entry.name), typeOf(entry)];
        if (type !== 'other' && !entersGitDir(entry.name)) {
          (type === 'file' ? this.#files : this.#folders).set(fromTop, real + path.sep + entry.name);
        }
        entries.push({
          name: entry.name,
          type: entry.isSymbolicLink() ? this.#linkType(joinPath(name, entry.name)) : type,
        });
      }
      return entries.sort(byName);
    } catch (error) {
      return noListing(systemFailure(error));
    }
  };

  #read(name: string, maxBytes: number): FileRead {
    const listed = this.#files.get(this.prefix + name);
    const bytes = listed && readSmallFile(listed, (this.#scratch ??= Buffer.allocUnsafe(SMALL_FILE_BYTES)));
    if (bytes && bytes.length <= maxBytes) return { kind: 'file', bytes, symlink: false };
    const found = this.find(name);
    try {
      return found.kind === 'found' ? readExamined(found.real, found.stats, maxBytes, found.symlink) : found;
    } catch (error) {
      return systemFailure(error);
    }
  }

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
    if (!stats || (name !== '' && !this.#lists(folder, name))) return ABSENT;
    if (!stats.isSymbolicLink()) return { kind: 'found', real: file, stats, symlink: false };

    // A link that points outside is refused whether or not something is there.
    const real = fs.existsSync(file) ? fs.realpathSync.native(file) : path.resolve(folder, fs.readlinkSync(file));
    const target = below(fs.realpathSync.native(this.top), real);
    if (target === null || entersGitDir(target)) return OUTSIDE;
    return { kind: 'found', real, stats: fs.statSync(file), symlink: true };
  }

  /**
   * A disk that ignores case finds `Roadmap.md` under the name `ROADMAP.md`, and a commit does not. So only the spelling
   * that the folder lists counts. Accents are composed first, as git does on macOS.
   */
  #lists(folder: string, name: string): boolean {
    const wanted = name.normalize();
    if (this.#names.get(folder)?.has(wanted)) return true;
    const names = orNull(() => new Set(fs.readdirSync(folder).map((listed) => listed.normalize())));
    // A folder that may be entered but not listed leaves nothing to compare with.
    if (names === null) return true;
    this.#names.set(folder, names);
    return names.has(wanted);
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
