import { Watcher } from '@workflow-status/file-watcher';
import { readForge } from '@workflow-status/forge-client';
import { GitError } from '@workflow-status/git-reader';
import type { BranchState } from '../model/branch.js';
import type { Reading } from '../model/reading.js';
import { OptionError, type Host, type SenseOptions } from '../options/options.js';
import { normaliseOptions } from '../options/settings.js';
import { render } from '../present/render.js';
import { hasAgentLeft } from '../read/processes.js';
import { listAreas } from '../read/watch-areas.js';
import { sense } from '../sense.js';
import { ForgeCache } from './forge-cache.js';

/** How a watch runs. */
export interface WatchOptions {
  /** Ends the watch at once, without an error. */
  signal?: AbortSignal;
  /** Seconds between two reads of the forge. Defaults to 60. */
  forgeInterval?: number;
  /** Hears once of each trouble that the watch outlasts, such as a config file that is half saved, and null when it is over. */
  onProblem?: (problem: string | null) => void;
  /** The text that must differ for a reading to be yielded. Defaults to the envelope. An `OptionError` is a problem. */
  answerOf?: (reading: Reading) => string;
}

const LOCK_POLL_MS = 1000;
const DEFAULT_FORGE_INTERVAL_SECONDS = 60;
const MAX_FORGE_INTERVAL_SECONDS = 86_400;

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

/**
 * Yields a reading at once, and another whenever the answer differs. It ends after a reading that `failed`, when the
 * signal aborts, or when the loop is left. A slow consumer gets the newest answer, not a queue of old ones.
 * @throws OptionError when an option or the config file is wrong at the start.
 */
export async function* watch(
  options: SenseOptions = {},
  host: Host = {},
  { signal, forgeInterval, onProblem, answerOf = (reading) => render(reading, { format: 'line' }) }: WatchOptions = {},
): AsyncGenerator<Reading, void, void> {
  if (signal?.aborted) return;
  const settings = normaliseOptions(options, host);
  let planPaths: readonly string[] = [];
  const watcher = new Watcher({
    listAreas: () => listAreas(settings, () => planPaths),
    // The answer itself says what is wrong with git.
    isTemporary: (error) => error instanceof GitError,
  });
  function followPlan({ assessment: { facts } }: Reading): void {
    const paths = facts.plans.flatMap(({ readPaths }) => readPaths);
    if (paths.join('\0') === planPaths.join('\0')) return;
    planPaths = paths;
    watcher.rescan();
  }
  const forge = new ForgeCache({
    read: host.readForge ?? readForge,
    intervalMs: forgeIntervalMs(forgeInterval),
    wake: watcher.wake,
    sleep: watcher.sleep,
  });
  const look = () =>
    sense(options, { ...host, longLived: true, readForge: forge.read })
      .then((reading) => ({ reading, text: answerOf(reading) }))
      .catch(optionError);

  signal?.addEventListener('abort', watcher.close);
  // No file changes when an agent dies.
  let branches: readonly BranchState[] = [];
  const poll = setInterval(() => branches.some(hasAgentLeft) && watcher.wake(), LOCK_POLL_MS).unref();
  let answer: string | null = null;
  let told: string | null = null;
  try {
    for await (const result of watcher.looks(look)) {
      const refused = result instanceof OptionError;
      if (refused && answer === null) throw result;
      const problem = refused ? result.message : watcher.problem;
      if (problem !== told) onProblem?.(problem);
      told = problem;
      if (refused) continue;
      const { reading, text } = result;
      followPlan(reading);
      branches = reading.assessment.facts.plans[0].branches;
      if (text !== answer) yield reading;
      if (reading.failed) return;
      answer = text;
    }
  } finally {
    clearInterval(poll);
    signal?.removeEventListener('abort', watcher.close);
  }
}
