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

const isFolder = (file: string) => fs.existsSync(`${file}/.`);

/**
 * One plain `fs.watch` for each folder of an area. On Linux the `recursive` option cannot leave out `node_modules`,
 * and it watches each file by its inode, which a save by rename replaces.
 */
export class FolderTree {
  /** Folders have come or gone since the last scan, or the rules have changed. */
  stale = true;
  #watchers = new Map<string, fs.FSWatcher>();
  #closed = false;

  constructor(
    readonly area: Area,
    private readonly onChange: (file: string) => void,
  ) {}

  /**
   * Opens every watcher anew, since a folder that was replaced keeps its name and may get its old inode number. The
   * old ones close last, so that no change falls between the two.
   */
  async scan(): Promise<void> {
    const old = this.#watchers;
    this.#watchers = new Map();
    this.stale = false;
    try {
      await this.#add(this.area.top, null);
    } finally {
      for (const watcher of old.values()) watcher.close();
    }
  }

  close(): void {
    this.#closed = true;
    for (const watcher of this.#watchers.values()) watcher.close();
  }

  async #add(folder: string, inherited: Skip | null): Promise<void> {
    const skip = inherited && !fs.existsSync(path.join(folder, '.git')) ? inherited : await this.area.skipIn(folder);
    if (this.#closed) return;
    // The watcher comes before the listing, so a new subfolder is seen by one or the other.
    const watcher = ifReachable(() => fs.watch(folder, (_, name) => this.#changed(folder, name, skip)));
    if (!watcher) return;
    watcher.on('error', () => this.#changed(folder, null, skip));
    this.#watchers.set(folder, watcher);
    for (const entry of ifReachable(() => fs.readdirSync(folder, { withFileTypes: true })) ?? []) {
      const child = entry.isDirectory() && path.join(folder, entry.name);
      if (child && !skip(child)) await this.#add(child, skip);
    }
  }

  #changed(folder: string, name: string | null, skip: Skip): void {
    // A folder reports its own removal under its own name.
    const itself = name === null || (folder === this.area.top && name === path.basename(folder));
    const file = itself ? folder : path.join(folder, name);
    if (!itself && skip(file)) return;
    this.stale ||= itself || name === '.gitignore' || this.#watchers.has(file) || isFolder(file);
    this.onChange(file);
  }
}
