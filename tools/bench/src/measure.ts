import { isolatedEnv } from '@workflow-status/fixtures';
import { spawnSync } from 'node:child_process';
import os from 'node:os';

export interface Job {
  argv: string[];
  cwd: string;
}

export const BASELINE: Job = { argv: [process.execPath, '-e', '0'], cwd: os.tmpdir() };

const NO_TELEMETRY = { DO_NOT_TRACK: '1', OPENSPEC_TELEMETRY: '0', OPENSPEC_NO_UPDATE_CHECK: '1' };

/** Holds no `NODE_EXTRA_CA_CERTS`, which would triple the baseline. nodegit needs the real home. */
export const ENV = isolatedEnv({
  HOME: os.homedir(),
  GIT_CONFIG_GLOBAL: undefined,
  GIT_CONFIG_NOSYSTEM: undefined,
  ...NO_TELEMETRY,
});

export function run({ argv: [command = '', ...args], cwd }: Job): { stdout: Buffer; stderr: Buffer } {
  const { status, stdout, stderr, error } = spawnSync(command, args, { cwd, env: ENV, maxBuffer: 2 ** 30 });
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed: ${error?.message ?? stderr.toString()}`);
  return { stdout, stderr };
}

export const median = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

/** Median milliseconds of each job. They take turns, so that a change in the machine's load hits all alike. */
export function timeInterleaved<Name extends string>(jobs: Record<Name, Job>, rounds: number): Record<Name, number> {
  const timings = Object.entries<Job>(jobs).map(([name, job]) => ({ name, job, times: [] as number[] }));
  for (const { job } of timings) run(job);
  for (let round = 0; round < rounds; round++) {
    for (const { job, times } of timings) {
      const start = performance.now();
      run(job);
      times.push(performance.now() - start);
    }
  }
  return Object.fromEntries(timings.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}

/** The resident memory of the job's largest process, and the processor time of all, by GNU time. */
export function usage({ argv, cwd }: Job): { mib: number; cpuMs: number } {
  const { stderr } = run({ argv: ['/usr/bin/time', '-f', '%M %U %S', ...argv], cwd });
  const [kib = NaN, user = NaN, system = NaN] = (stderr.toString().trim().split('\n').at(-1) ?? '')
    .split(' ')
    .map(Number);
  return { mib: Math.round(kib / 1024), cpuMs: (user + system) * 1000 };
}
