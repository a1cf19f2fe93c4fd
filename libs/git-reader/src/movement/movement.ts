import path from 'node:path';
import type { DirtyPath } from '../backend.js';
import { hasGitFile, linkedGitDirs, linkedTop, statsOf } from '../git-dir.js';
import { ageOf, isGitAtWork, nextToGo } from './signs.js';
import { OPERATION_FILES, stampRepository } from './stamps.js';

/** How long a command may take between two of its steps while it shows no sign of being at work. */
const SETTLE_MS = 250;
const LOOK_EVERY_MS = 25;

/** A linked worktree's folder, as it was at the start. */
interface Folder {
  top: string;
  /** From `nextToGo`. Empty when the folder was gone. */
  way: string[];
}

/** Notices that the repository changes while it is read. It looks at files alone, and starts no process. */
export class Movement {
  readonly #stamp: string;
  readonly #folders = new Map<string, Folder>();
  /** The git directories of the worktrees in which a status found these kinds of change. */
  readonly #withStaged = new Set<string>();
  readonly #withDeleted = new Set<string>();

  constructor(private readonly commonDir: string) {
    this.#stamp = stampRepository(commonDir);
    for (const gitDir of linkedGitDirs(commonDir)) {
      const top = linkedTop(gitDir);
      if (top !== null) this.#folders.set(gitDir, { top, way: statsOf(top) ? nextToGo(top) : [] });
    }
  }

  noteStatus(gitDir: string, dirt: readonly DirtyPath[]): void {
    if (dirt.some(({ staged }) => staged)) this.#withStaged.add(gitDir);
    if (dirt.some(({ untracked, mode }) => !untracked && mode === 0)) this.#withDeleted.add(gitDir);
  }

  /** Whether a linked worktree has lost the file that its removal would take first. */
  hasLostFiles(gitDir: string): boolean {
    const file = this.#folders.get(gitDir)?.way.at(-1);
    return file !== undefined && !statsOf(file);
  }

  async hasMoved(): Promise<boolean> {
    const gitDirs = [this.commonDir, ...this.#folders.keys()];
    const age = ageOf(gitDirs.flatMap((gitDir) => this.#lastSteps(gitDir)));
    for (let left = SETTLE_MS - age; ; left -= LOOK_EVERY_MS) {
      // Signs first: a command that ends between the two looks has changed the stamp by then.
      if (gitDirs.some((gitDir) => isGitAtWork(gitDir) || this.hasLostFiles(gitDir))) return true;
      if (stampRepository(this.commonDir) !== this.#stamp) return true;
      if (left <= 0) return false;
      await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
    }
  }

  /** Where a worktree looks as it would between two steps of a command: the files that the first step would have written. */
  #lastSteps(gitDir: string): string[] {
    const operations = OPERATION_FILES.filter((name) => hasGitFile(gitDir, name));
    // `switch`, `reset` and `merge` write the index, let go of its lock, and only then move HEAD.
    const isAhead = operations.length > 0 || this.#withStaged.has(gitDir);
    const written = isAhead ? ['index', ...operations].map((name) => path.join(gitDir, name)) : [];

    const folder = this.#folders.get(gitDir);
    if (!folder) return written;
    if (folder.way.length === 0) return [...written, path.dirname(folder.top)];
    const isHalfRemoved = this.#withDeleted.has(gitDir) || !hasGitFile(folder.top, '.git');
    return isHalfRemoved ? [...written, ...folder.way] : written;
  }
}
