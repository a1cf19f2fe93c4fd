import { Alarm } from './alarm.js';
import { FileEvents, type Places } from './file-events.js';
import { Lifetime } from './lifetime.js';

/** How long after a change a look may be held back because files are still changing. */
const PATIENCE_MS = 400;

/** Says when to look at some folders again. It watches nothing until `looks` is iterated. */
export class Watcher {
  readonly #life = new Lifetime();
  readonly #alarm = new Alarm();
  readonly #files: FileEvents;

  constructor(places: Places) {
    this.#files = new FileEvents(places, this.#alarm.ring);
  }

  /** Why it has fallen back to polling, when that is for the user to mend. */
  get problem(): string | null {
    return this.#files.problem;
  }

  /** Asks for another look, as a change on disk does. */
  readonly wake: () => void = this.#alarm.ring;

  /** Says that the areas now skip other files, and asks for another look. */
  rescan(): void {
    this.#files.expire();
    this.wake();
  }

  /** A timer that does not outlive the watcher: it never resolves after `close`. */
  readonly sleep: (ms: number) => Promise<void> = this.#life.sleep;

  /** Ends `looks` at once, even during a look. */
  readonly close = (): void => {
    this.#life.end();
    this.#files.close();
    this.#alarm.ring();
  };

  /** Yields what `look` gives: at once, after each change, and every minute. Leaving the loop closes the watcher. */
  async *looks<T>(look: () => T | Promise<T>): AsyncGenerator<T, void, void> {
    try {
      for (let changedAt = performance.now(); ; changedAt = await this.#alarm.wait(this.#files.dueAt)) {
        const seen = await this.#steadyLook(look, changedAt + PATIENCE_MS);
        if (seen === null || this.#life.ended) return;
        yield seen.value;
      }
    } finally {
      this.close();
    }
  }

  /** A look during which files changed may have seen half a commit, so it is taken again, until `latest`. */
  async #steadyLook<T>(look: () => T | Promise<T>, latest: number): Promise<{ value: T } | null> {
    const attempt = async () => {
      await this.#files.refresh();
      return this.#life.ended ? null : { value: await look() };
    };
    for (;;) {
      await this.#alarm.settle(latest);
      if (this.#life.ended) return null;
      this.#alarm.reset();
      const seen = await this.#life.race(attempt());
      if (!this.#alarm.rung || performance.now() >= latest) return seen;
    }
  }
}
