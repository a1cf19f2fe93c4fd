import { readForge } from '@workflow-status/forge-client';
import { OptionError, type Host, type SenseOptions } from '../options.js';
import { sense, type Reading } from '../sense.js';
import { normaliseOptions } from '../settings.js';
import { Alarm } from './alarm.js';
import { FileEvents } from './file-events.js';
import { ForgeCache } from './forge-cache.js';
import { Lifetime } from './lifetime.js';

/** How a watch runs. */
export interface WatchOptions {
  /** Ends the watch at once, without an error. */
  signal?: AbortSignal;
  /** Seconds between two reads of the forge. Defaults to 60. */
  forgeInterval?: number;
  /** Hears once of each trouble that the watch outlasts, such as a config file that is half saved, and null when it is over. */
  onProblem?: (problem: string | null) => void;
}

const DEFAULT_FORGE_INTERVAL_SECONDS = 60;
const MAX_FORGE_INTERVAL_SECONDS = 86_400;
/** How long after a change an answer may be held back because files are still changing. */
const PATIENCE_MS = 400;

function forgeIntervalMs(seconds = DEFAULT_FORGE_INTERVAL_SECONDS): number {
  if (seconds > 0 && seconds <= MAX_FORGE_INTERVAL_SECONDS) return seconds * 1000;
  throw new OptionError(
    `--forge-interval must be a number of seconds above 0 and at most ${MAX_FORGE_INTERVAL_SECONDS}`,
  );
}

function optionError(error: unknown): OptionError {
  if (error instanceof OptionError) return error;
  throw error;
}

/** A look during which files changed may have seen half a commit, which reads as a crash. It is taken again. */
async function steadyLook<T>(look: () => Promise<T>, alarm: Alarm, changedAt: number, life: Lifetime) {
  const latest = changedAt + PATIENCE_MS;
  for (;;) {
    await alarm.settle(latest);
    if (life.ended) return null;
    alarm.reset();
    const result = await life.race(look());
    if (!alarm.rung || performance.now() >= latest) return result;
  }
}

/**
 * Yields a reading at once, and another whenever the envelope differs. It ends after a reading that `failed`, when the
 * signal aborts, or when the loop is left. A slow consumer gets the newest answer, not a queue of old ones.
 * @throws OptionError when an option or the config file is wrong at the start.
 */
export async function* watch(
  options: SenseOptions = {},
  host: Host = {},
  { signal, forgeInterval, onProblem }: WatchOptions = {},
): AsyncGenerator<Reading, void, void> {
  if (signal?.aborted) return;
  const life = new Lifetime();
  const alarm = new Alarm();
  const files = new FileEvents(normaliseOptions(options, host), alarm.ring);
  const forge = new ForgeCache({
    read: host.readForge ?? readForge,
    intervalMs: forgeIntervalMs(forgeInterval),
    wake: alarm.ring,
    sleep: life.sleep,
  });
  async function look(): Promise<Reading | OptionError | null> {
    await files.refresh();
    return life.ended ? null : sense(options, { ...host, longLived: true, readForge: forge.read }).catch(optionError);
  }
  function stop(): void {
    life.end();
    files.close();
    alarm.ring();
    signal?.removeEventListener('abort', stop);
  }

  signal?.addEventListener('abort', stop);
  let answer: string | null = null;
  let told: string | null = null;
  try {
    for (let changedAt = performance.now(); ; changedAt = await alarm.wait(files.dueAt)) {
      const result = await steadyLook(look, alarm, changedAt, life);
      if (result === null || life.ended) return;
      const refused = result instanceof OptionError;
      if (refused && answer === null) throw result;
      const problem = refused ? result.message : files.problem;
      if (problem !== told) onProblem?.(problem);
      told = problem;
      if (refused) continue;
      const text = JSON.stringify(result.envelope);
      if (text !== answer) yield result;
      if (result.failed) return;
      answer = text;
    }
  } finally {
    stop();
  }
}
