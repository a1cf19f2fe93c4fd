import type { Backend, RawObject } from '../backend.js';
import { memoize } from '../batch.js';
import { messageOf, NOT_FETCHED } from '../errors.js';
import { isFile, MODE, type TreeEntry } from '../object-format.js';
import type { Objects } from '../objects.js';
import { below, byName, joinPath, splitPath, toTopWithinRoot } from '../paths.js';
import type { Tree } from '../tree.js';
import type { DirEntry, FileRead, FileSource, Listing } from '../types.js';
import { entersGitDir } from './disk.js';
import {
  ABSENT,
  ioFailure,
  LINK_LOOP,
  MAX_DOCUMENT_BYTES,
  noListing,
  notAFile,
  OUTSIDE,
  tooLarge,
} from './regular-file.js';
import type { NoFile } from './regular-file.js';

interface Found extends TreeEntry {
  kind: 'found';
  /** From the top, and free of symbolic links. */
  real: string;
  symlink: boolean;
}

/** Linux's limits on the links in one path, and on the length of one. */
const MAX_LINKS = 40;
const MAX_LINK_BYTES = 4096;

function toFileRead(blob: RawObject | null, maxBytes: number, symlink: boolean): FileRead {
  if (!blob) return ioFailure(NOT_FETCHED);
  return blob.bytes ? { kind: 'file', bytes: blob.bytes, symlink } : tooLarge(blob.size, maxBytes);
}

/** The files of a commit, named from the root that `prefix` gives. */
export class CommittedFiles implements FileSource {
  readonly #listed = new Map<string, { id: string; tree: Tree }>();

  constructor(
    private readonly backend: Pick<Backend, 'top' | 'blob'>,
    private readonly objects: Objects,
    private readonly sha: string,
    private readonly prefix: string,
  ) {}

  readonly read = async (name: string, maxBytes = MAX_DOCUMENT_BYTES): Promise<FileRead> => {
    try {
      // A regular file in a folder that was listed takes no lookup but the one in that folder.
      const [dir, base] = splitPath(name);
      const folder = name.startsWith('/') || entersGitDir(base) ? undefined : this.#listed.get(dir);
      const entry = folder?.tree.get(base);
      if (folder && entry && isFile(entry.mode)) {
        return toFileRead(
          await this.backend.blob({ id: entry.id, tree: folder.id, name: base }, maxBytes),
          maxBytes,
          false,
        );
      }
      const found = await this.find(name);
      if (found.kind !== 'found') return found;
      if (!isFile(found.mode)) return notAFile(true);
      return toFileRead(await this.#blob(found.real, found.id, maxBytes), maxBytes, found.symlink);
    } catch (error) {
      return ioFailure(messageOf(error));
    }
  };

  readonly readAll = (names: readonly string[], maxBytes?: number): Promise<FileRead[]> =>
    Promise.all(names.map((name) => this.read(name, maxBytes)));

  /** Rejects when git cannot read the commit: an empty list would pass for an empty folder. */
  readonly list = async (dir: string): Promise<Listing> => {
    const found = await this.find(dir);
    if (found.kind !== 'found') return noListing(found);
    if (found.mode !== MODE.folder) return [];
    const tree = await this.objects.tree(found.id);
    this.#listed.set(dir, { id: found.id, tree });
    const entries: DirEntry[] = [];
    for (const [name, entry] of tree.entries) {
      const target = entry.mode === MODE.link ? await this.#step(found.real, name, { left: MAX_LINKS }) : entry;
      entries.push({ name, type: 'mode' in target ? (isFile(target.mode) ? 'file' : 'directory') : 'other' });
    }
    return entries.sort(byName);
  };

  /** What a path from the root leads to. */
  async find(name: string): Promise<Found | NoFile> {
    const fromTop = toTopWithinRoot(this.prefix, name);
    return fromTop === null ? OUTSIDE : this.#resolve(fromTop);
  }

  readonly #resolve: (fromTop: string) => Promise<Found | NoFile> = memoize(async (fromTop: string) => {
    if (fromTop === '') return this.#step('', '', { left: 0 });
    const [dir, name] = splitPath(fromTop);
    const folder = await this.#resolve(dir);
    return folder.kind === 'found' ? this.#step(folder.real, name, { left: MAX_LINKS }) : folder;
  });

  async #blob(real: string, id: string, maxBytes: number): Promise<RawObject | null> {
    const [dir, name] = splitPath(real);
    const folder = await this.objects.entry(this.sha, dir);
    return folder ? this.backend.blob({ id, tree: folder.id, name }, maxBytes) : null;
  }

  /** Goes from a real folder to one name in it, following a link as the system would. */
  async #step(dir: string, name: string, links: { left: number }): Promise<Found | NoFile> {
    if ((name === '..' && dir === '') || entersGitDir(name)) return OUTSIDE;
    const real = name === '..' ? splitPath(dir)[0] : name === '.' || name === '' ? dir : joinPath(dir, name);
    const entry = await this.objects.entry(this.sha, real);
    if (!entry) return ABSENT;
    if (entry.mode !== MODE.link) return { kind: 'found', real, mode: entry.mode, id: entry.id, symlink: false };

    if (links.left-- === 0) return LINK_LOOP;
    const target = (await this.#blob(real, entry.id, MAX_LINK_BYTES))?.bytes?.toString();
    if (target === undefined) return ioFailure(NOT_FETCHED);
    const isAbsolute = target.startsWith('/');
    const route = isAbsolute ? below(this.backend.top, target) : target;
    if (route === null) return OUTSIDE;
    let found = await this.#step(isAbsolute ? '' : dir, '.', links);
    for (const segment of route.split('/')) {
      if (found.kind === 'found') found = await this.#step(found.real, segment, links);
    }
    return found.kind === 'found' ? { ...found, symlink: true } : found;
  }
}
