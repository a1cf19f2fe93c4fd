import { renderSelfCheck, sense, type Host, type Reading, type SenseOptions } from '@workflow-status/sensor';
import fs from 'node:fs';
import type { Shell } from './command.js';

export { SENSE_FLAGS, SENSE_FLAGS_HELP, senseOptions } from '@workflow-status/sensor/flags';

/** `workflow-status > status.json` creates that file before the run starts, and it must not read as a crash. */
export function hostOf({ cwd, env }: Shell, ...outputs: string[]): Host {
  const redirected = [1, 2].filter((fd) => fs.fstatSync(fd).isFile()).map((fd) => `/dev/fd/${fd}`);
  return { cwd, env, ownFiles: [...outputs, ...redirected] };
}

/** @param outputs Files that the command will write. */
export async function senseFor(shell: Shell, options: SenseOptions, ...outputs: string[]): Promise<Reading> {
  const reading = await sense(options, hostOf(shell, ...outputs));
  if (reading.selfCheck.length > 0) shell.stderr.write(renderSelfCheck(reading));
  return reading;
}
