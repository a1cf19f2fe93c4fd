import { FolderTree, type Area } from './folder-tree.js';

/** What to watch. */
export interface Places {
  /** Asked before each look. An area keeps its watchers for as long as its key is listed. */
  listAreas(): Promise<ReadonlyMap<string, Area>>;
  /** Whether an error from listing areas, or from an area's `skipIn`, means "poll for now" rather than "fail". */
  isTemporary?(error: unknown): boolean;
}

/** How often to look without having been told of a change. A network file system, for one, tells of none. */
const SWEEP_MS = 60_000;
/** The same, while nothing can be watched. */
const POLL_MS = 500;
/** The kernel drops events when its queue is full, and Node does not say so. After this many, some may be lost. */
const FLOOD = 1000;

/** What inotify answers at `max_user_watches` and at `max_user_instances`. */
const LIMITS = new Set(['ENOSPC', 'EMFILE', 'ENFILE']);

/** Tells of changes to the files of some areas. Where it cannot, it asks for frequent looks instead. */
export class FileEvents {
  /** The system has no watchers left for us. */
  problem: string | null = null;
  readonly #trees = new Map<string, FolderTree>();
  #sweepAt = 0;
  #changes = 0;
  #closed = false;

  constructor(
    private readonly places: Places,
    private readonly onChange: () => void,
  ) {}

  /** When to look again, even if no change is told of. */
  get dueAt(): number {
    return this.#trees.size === 0 ? performance.now() + POLL_MS : this.#sweepAt;
  }

  /** Catches up with new folders and areas. Any change after this is told of, so it comes before each look. */
  async refresh(): Promise<void> {
    if (performance.now() >= this.#sweepAt) {
      this.#sweepAt = performance.now() + SWEEP_MS;
      for (const tree of this.#trees.values()) {
        tree.stale = true;
        if (this.#changes >= FLOOD) tree.touch();
      }
      this.#changes = 0;
    } else if (this.problem !== null) return;
    try {
      await this.#scan();
      this.problem = null;
    } catch (error) {
      this.#keepOnly(new Map());
      if (this.places.isTemporary?.(error)) return;
      const { code = '' } = error as NodeJS.ErrnoException;
      if (!LIMITS.has(code)) throw error;
      this.problem = `polling, since the system has no file watchers left (${code}): raise fs.inotify.max_user_watches or max_user_instances`;
    }
  }

  /** Has the next `refresh` ask every area again what it skips. */
  expire(): void {
    this.#sweepAt = 0;
  }

  close(): void {
    this.#closed = true;
    this.#keepOnly(new Map());
  }

  async #scan(): Promise<void> {
    const areas = await this.places.listAreas();
    if (this.#closed) return;
    const isFirst = this.#trees.size === 0;
    this.#keepOnly(areas);
    for (const [key, area] of areas) {
      if (!this.#trees.has(key)) this.#trees.set(key, new FolderTree(area, (file) => this.#changed(file)));
    }
    await Promise.all([...this.#trees.values()].filter(({ stale }) => stale).map((tree) => tree.scan()));
    // An area that came while the others were not yet watched shows only in another listing.
    if (isFirst) await this.#scan();
  }

  #keepOnly(areas: ReadonlyMap<string, unknown>): void {
    for (const [key, tree] of this.#trees) {
      if (areas.has(key)) continue;
      tree.close();
      this.#trees.delete(key);
    }
  }

  #changed(file: string): void {
    this.#changes++;
    for (const tree of this.#trees.values()) tree.stale ||= tree.area.ruleFiles?.includes(file) ?? false;
    this.onChange();
  }
}
