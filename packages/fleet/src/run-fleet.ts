import type { Outlook } from '@workflow-status/sensor/next';
import { wantsColor } from '@workflow-status/sensor/output';
import { openClone } from './clone.js';
import type { Output } from './display.js';
import { Setback, UsageError } from './errors.js';
import { Fleet } from './fleet.js';
import { becomeOnlyFleet } from './only-fleet.js';
import { HELP, parseOptions } from './options.js';
import { renderDryRun, renderEnding } from './report.js';
import { sensorOf } from './sensor.js';

/** What the fleet knows of the process around it. */
export interface FleetHost {
  /** The program and first arguments that run `workflow-status`. */
  sensor: readonly [string, ...string[]];
  cwd: string;
  env: NodeJS.ProcessEnv;
  stdout: Output;
  stderr: NodeJS.WritableStream;
  /** Ends the turns under way, and leaves their work to be resumed. */
  signal?: AbortSignal;
}

const EXIT = { done: 0, blocked: 1, usage: 2, person: 3, interrupted: 130 };

const INTERRUPTED = { answer: null, fault: 'Interrupted. The same command goes on from here.' };

/** Work that is left at the end was set aside or postponed, and a wait that is left has lasted too long. */
const exitCodeOf = (outlook: Outlook) => EXIT[outlook === 'work' || outlook === 'wait' ? 'person' : outlook];

async function run(argv: string[], host: FleetHost): Promise<number> {
  const options = parseOptions(argv, host.cwd, host.env);
  if (options === null) {
    host.stdout.write(HELP);
    return 0;
  }
  const clone = await openClone(options, host.env);
  const ask = sensorOf(host, options.sensorFlags);
  const color = wantsColor(host.stdout, host.env);
  // A wrong flag or config file shows here, before anything is changed.
  const first = await ask();
  if (options.dryRun) {
    host.stdout.write(await renderDryRun(first, clone, options, color));
    return first.outlook === 'blocked' ? EXIT.blocked : 0;
  }
  const leave = becomeOnlyFleet(clone.stateDir);
  try {
    const fleet = new Fleet(clone, options, host, ask);
    const ending = await fleet.run();
    const interrupted = host.signal?.aborted === true;
    host.stdout.write(await renderEnding(interrupted ? INTERRUPTED : ending, fleet.team, clone, color));
    if (interrupted) return EXIT.interrupted;
    return ending.fault === null && ending.answer ? exitCodeOf(ending.answer.outlook) : EXIT.blocked;
  } finally {
    leave();
  }
}

/** Runs the `workflow-fleet` command with these arguments, and resolves to its exit code. */
export async function runFleet(argv: string[], host: FleetHost): Promise<number> {
  try {
    return await run(argv, host);
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof Setback)) throw error;
    const isUsage = error instanceof UsageError;
    host.stderr.write(`workflow-fleet: ${error.message}\n${isUsage ? 'See workflow-fleet --help.\n' : ''}`);
    return isUsage ? EXIT.usage : EXIT.blocked;
  }
}
