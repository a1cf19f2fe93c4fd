import type {
  ForgeFailure,
  ForgeQuery,
  ForgeResult,
  ForgeSource,
  readForge,
  ReadOptions,
} from '@workflow-status/forge-client';
import { isDeepStrictEqual } from 'node:util';

const MAX_BACKOFF_MS = 15 * 60_000;
/** GitHub asks for at least a minute when a rate limit does not say how long it lasts. */
const UNKNOWN_LIMIT_MS = 60_000;
/** The least time between two reads ahead of the interval. */
const EARLY_GAP_MS = 5_000;

interface Entry {
  source: ForgeSource;
  query: ForgeQuery;
  result: ForgeResult;
  /** Failed reads in a row. */
  failures: number;
  due: boolean;
}

/** What the cache needs from outside. */
export interface CacheHost {
  read: typeof readForge;
  intervalMs: number;
  /** Asks for a look: a read is due, or one in the background has brought news. */
  wake(): void;
  /** Never ends once the watch has stopped. */
  sleep(ms: number): Promise<void>;
}

const includesAll = <T>(held: readonly T[], wanted: readonly T[]) =>
  new Set([...held, ...wanted]).size === new Set(held).size;

/** Whether the answer to `held` has all that `wanted` asks for. Days in ISO form compare as strings. */
export function covers(held: ForgeQuery, wanted: ForgeQuery): boolean {
  const { closedIssuesSince: closedSince } = wanted;
  return (
    (held.openIssues !== false || wanted.openIssues === false) &&
    held.planLabel === wanted.planLabel &&
    includesAll(held.pulls, wanted.pulls) &&
    includesAll(held.branches, wanted.branches) &&
    includesAll(held.issues ?? [], wanted.issues ?? []) &&
    (closedSince === null || (held.closedIssuesSince !== null && held.closedIssuesSince <= closedSince)) &&
    (held.mergedSince ?? '') <= (wanted.mergedSince ?? '') &&
    (held.mergedLimit ?? Infinity) >= (wanted.mergedLimit ?? Infinity)
  );
}

/** The wait doubles with each failure in a row, and is never shorter than the forge asked for. */
export function backoffMs(intervalMs: number, failures: number, { code, retryAfterMs }: ForgeFailure): number {
  const asked = retryAfterMs ?? (code === 'unavailable-forge-rate-limit' ? UNKNOWN_LIMIT_MS : 0);
  return Math.max(intervalMs, Math.min(intervalMs * 2 ** (failures - 1), MAX_BACKOFF_MS), asked);
}

/** Lets a watch look at the repository often and at the forge seldom. It serves one look at a time. */
export class ForgeCache {
  #entry: Entry | null = null;
  #refreshing: Promise<void> | null = null;
  #earlyGap: Promise<void> | null = null;

  constructor(private readonly host: CacheHost) {}

  readonly read: typeof readForge = async (source, query, options) => {
    if ('file' in source) return this.host.read(source, query, options);
    if (!this.#held(source, query)) await this.#refreshing;
    const held = this.#held(source, query);
    if (!held) {
      // The old snapshot will not do meanwhile: a pull request that it was not asked for would pass for an absent one.
      if (this.#entry) await this.#pace();
      return this.#fetch(source, query, options);
    }
    if (held.due) this.#refreshing ??= this.#refresh(held, query, options);
    return held.result;
  };

  /** A failure holds for any query, until its wait is over. */
  #held(source: ForgeSource, query: ForgeQuery): Entry | null {
    const entry = this.#entry;
    return entry && isDeepStrictEqual(entry.source, source) && (!entry.result.ok || covers(entry.query, query))
      ? entry
      : null;
  }

  async #pace(): Promise<void> {
    await this.#earlyGap;
    this.#earlyGap = this.host.sleep(Math.min(EARLY_GAP_MS, this.host.intervalMs));
  }

  async #refresh({ source, result }: Entry, query: ForgeQuery, options: ReadOptions): Promise<void> {
    const fresh = await this.#fetch(source, query, options);
    this.#refreshing = null;
    if (!isDeepStrictEqual(fresh, result)) this.host.wake();
  }

  async #fetch(source: ForgeSource, query: ForgeQuery, options: ReadOptions): Promise<ForgeResult> {
    const { read, sleep, wake, intervalMs } = this.host;
    const result = await read(source, query, options);
    const failures = result.ok ? 0 : (this.#entry?.failures ?? 0) + 1;
    const entry = { source, query, result, failures, due: false };
    this.#entry = entry;
    void sleep(result.ok ? intervalMs : backoffMs(intervalMs, failures, result)).then(() => {
      entry.due = true;
      if (this.#entry === entry) wake();
    });
    return result;
  }
}
