/** The longest delay that `setTimeout` takes. A longer one would fire at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;

/** The waits of one watch, which all end with it. */
export class Lifetime {
  #ended = false;
  readonly #cancels = new Set<() => void>();

  get ended(): boolean {
    return this.#ended;
  }

  readonly end = (): void => {
    this.#ended = true;
    for (const cancel of this.#cancels) cancel();
  };

  /** Never resolves if the end comes first, so nothing that follows it runs. */
  readonly sleep = (ms: number): Promise<void> =>
    new Promise((resolve) => {
      if (this.#ended) return;
      const cancel = () => clearTimeout(timer);
      const timer = setTimeout(
        () => {
          this.#cancels.delete(cancel);
          resolve();
        },
        Math.min(ms, MAX_TIMER_MS),
      );
      this.#cancels.add(cancel);
    });

  /** Null if the end comes first. `Promise.race` with one long-lived promise would keep every result in memory. */
  race<T>(work: Promise<T>): Promise<T | null> {
    return new Promise((resolve, reject) => {
      const cancel = () => resolve(null);
      this.#cancels.add(cancel);
      work.then(resolve, reject).finally(() => this.#cancels.delete(cancel));
    });
  }
}
