import type { Host, Reading, SenseOptions } from '@workflow-status/sensor';
import { assessRepository } from '@workflow-status/sensor/assess';
import fs from 'node:fs';
import type { Shell } from './command.js';

export { SENSE_FLAGS, SENSE_FLAGS_HELP, senseOptions } from '@workflow-status/sensor/flags';

/** The file that a stream is redirected to, if it is one that git could list. */
function fileBehind(fd: number): string[] {
  try {
    return fs.fstatSync(fd).isFile() ? [fs.realpathSync(`/dev/fd/${fd}`)] : [];
  } catch {
    // It was deleted, or is in a folder that this user cannot enter.
    return [];
  }
}

/**
 * `workflow-status > status.json` creates that file before the run starts, and it must not read as a crash.
 * @param outputs Other files that the command will write.
 */
export function hostOf({ cwd, env }: Shell, ...outputs: string[]): Host {
  return { cwd, env, ownFiles: [...outputs, ...[1, 2].flatMap(fileBehind)] };
}

/** For a command that prints no envelope. */
export const senseFor = (shell: Shell, options: SenseOptions): Promise<Pick<Reading, 'assessment'>> =>
  assessRepository(options, hostOf(shell));
