import { runGit } from '@workflow-status/git-reader';
import type { Project } from './locations.js';

/** git ran and failed, as it would for the kit. */
export class GitRefusal extends Error {
  override readonly name = 'GitRefusal';
}

/** The raw output of a command at the top of the work tree, under the user's own git configuration. */
export async function git({ location, env }: Project, ...args: string[]): Promise<Buffer> {
  const { status, stdout } = await runGit(args, { cwd: location.top, env });
  if (status !== 0) throw new GitRefusal(`git ${args[0]} failed with exit status ${status}`);
  return stdout;
}

export const records = (output: Buffer): string[] => output.toString('utf8').split('\0').filter(Boolean);
