import type { NextAnswer } from '@workflow-status/sensor/next';
import { execa } from 'execa';
import { Setback, UsageError } from './errors.js';
import type { FleetHost } from './run-fleet.js';

/** Runs `workflow-status next` with more arguments. @throws Setback, UsageError */
export type Ask = (...args: string[]) => Promise<NextAnswer>;

const TIMEOUT_MS = 5 * 60_000;

export function sensorOf({ sensor: [program, ...leading], cwd, env }: FleetHost, flags: readonly string[]): Ask {
  return async (...args) => {
    const { failed, exitCode, stdout, stderr, shortMessage } = await execa(
      program,
      [...leading, 'next', '--json', '--count=all', ...flags, ...args],
      { cwd, env, extendEnv: false, stdin: 'ignore', detached: true, timeout: TIMEOUT_MS, reject: false },
    );
    if (!failed) return JSON.parse(stdout) as NextAnswer;
    const [reason = ''] = (stderr || shortMessage || '').split('\nSee ');
    throw exitCode === 2 ? new UsageError(reason) : new Setback(reason);
  };
}
