import { setTimeout as sleep } from 'node:timers/promises';

/** A git command or a save is over once the files have been still for this long. */
const QUIET_MS = 75;

/** What a watch sleeps on. A ring is remembered until `reset`, so none is lost while the watch is busy. */
export class Alarm {
  #first: number | null = null;
  #last = 0;
  #wake: (() => void) | undefined;

  readonly ring = (): void => {
    this.#last = performance.now();
    this.#first ??= this.#last;
    this.#wake?.();
  };

  get rung(): boolean {
    return this.#first !== null;
  }

  reset(): void {
    this.#first = null;
  }

  /** Sleeps until a ring, but not past `latest`. Resolves to the time of the first ring, or of waking without one. */
  async wait(latest: number): Promise<number> {
    if (!this.rung) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(resolve, Math.max(1, Math.ceil(latest - performance.now())));
      });
      clearTimeout(timer);
    }
    return this.#first ?? performance.now();
  }

  /** Sleeps until the ringing has paused, but not past `latest`. */
  async settle(latest: number): Promise<void> {
    const left = () => Math.min(this.#last + QUIET_MS, latest) - performance.now();
    while (left() > 0) await sleep(left());
  }
}
