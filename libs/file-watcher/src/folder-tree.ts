import fs from 'node:fs';
import path from 'node:path';

/** Whether a change at this absolute path, or below it, is of no interest. */
export type Skip = (file: string) => boolean;

/** A folder to watch with all that is below it. */
export interface Area {
  top: string;
  /** Asked for the top, and again for each repository nested in it. */
  skipIn(folder: string): Skip | Promise<Skip>;
  /** Files in other areas that decide what is skipped in this one. */
  ruleFiles?: string[];
}

/** A folder that went away or is closed to us is so to git as well. */
const UNREACHABLE = new Set(['ENOENT', 'ENOTDIR', 'EACCES', 'EPERM', 'ENAMETOOLONG', 'ELOOP']);

export function ifReachable<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch (error) {
    if (UNREACHABLE.has((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

interface Folder {
  watcher: fs.FSWatcher;
  /** Skipped ones too, since the rules may change. */
  subfolders: Set<string>;
  isRepository: boolean;
  skip: Skip;
}

const isFolder = (file: string) => fs.existsSync(`${file}/.`);

/**
 * One plain `fs.watch` for each folder of an area. On Linux the `recursive` option cannot leave out `node_modules`,
 * and it watches each file by its inode, which a save by rename replaces.
 */
export class FolderTree {
  /** Folders have come or gone since the last scan, or the rules may have changed. */
  stale = true;
  #folders = new Map<string, Folder>();
  /** A folder that was replaced keeps its name and may get its old inode number, so any that is named here is opened anew. */
  #touched = new Set<string>();
  #closed = false;

  constructor(
    readonly area: Area,
    private readonly onChange: (file: string) => void,
  ) {}

  /** Has the next scan open and list this folder again, with all that is below it. */
  touch(folder = this.area.top): void {
    this.#touched.add(folder);
    this.stale = true;
  }

  /** Watchers that are no longer wanted close last, so that no change falls between them and their successors. */
  async scan(): Promise<void> {
    const [before, touched] = [new Map(this.#folders), this.#touched];
    const wanted = new Set<Folder>();
    this.#touched = new Set();
    this.stale = false;
    const visit = async (dir: string, inherited: Skip | null, reopen: boolean): Promise<boolean> => {
      const known = reopen || touched.has(dir) ? undefined : before.get(dir);
      const folder = known ?? this.#open(dir, inherited);
      if (!folder) return false;
      wanted.add(folder);
      folder.skip = inherited && !folder.isRepository ? inherited : await this.area.skipIn(dir);
      for (const child of folder.subfolders) {
        if (!folder.skip(child) && !(await visit(child, folder.skip, !known))) this.#forget(folder, child);
      }
      return true;
    };
    try {
      await visit(this.area.top, null, false);
    } finally {
      for (const [dir, folder] of before) {
        if (wanted.has(folder)) continue;
        folder.watcher.close();
        if (this.#folders.get(dir) === folder) this.#folders.delete(dir);
      }
    }
  }

  close(): void {
    this.#closed = true;
    for (const { watcher } of this.#folders.values()) watcher.close();
  }

  /** Unless it has come back since it was found missing. */
  #forget(parent: Folder, child: string): void {
    if (!this.#touched.has(child)) parent.subfolders.delete(child);
  }

  #open(dir: string, inherited: Skip | null): Folder | undefined {
    // Only the top may be reached through a link.
    if (this.#closed || (inherited && !ifReachable(() => fs.lstatSync(dir).isDirectory()))) return undefined;
    // The watcher comes before the listing, so a new subfolder is seen by one or the other.
    const watcher = ifReachable(() => fs.watch(dir));
    if (!watcher) return undefined;
    const folder: Folder = { watcher, subfolders: new Set(), isRepository: false, skip: inherited ?? (() => false) };
    this.#folders.set(dir, folder);
    watcher.on('change', (_, name) => this.#changed(dir, folder, typeof name === 'string' ? name : null));
    watcher.on('error', () => this.#changed(dir, folder, null));
    for (const entry of ifReachable(() => fs.readdirSync(dir, { withFileTypes: true })) ?? []) {
      if (entry.isDirectory()) folder.subfolders.add(path.join(dir, entry.name));
      folder.isRepository ||= entry.name === '.git';
    }
    return folder;
  }

  #changed(dir: string, folder: Folder, name: string | null): void {
    // A folder reports its own removal under its own name, and the top has no parent to report it.
    if (name === null || (dir === this.area.top && name === path.basename(dir))) {
      this.touch(dir);
      return this.onChange(dir);
    }
    const file = path.join(dir, name);
    const isSubfolder = folder.subfolders.has(file) || isFolder(file);
    if (isSubfolder) folder.subfolders.add(file);
    if (folder.skip(file)) return;
    if (isSubfolder) this.touch(file);
    this.stale ||= name === '.gitignore';
    this.onChange(file);
  }
}
