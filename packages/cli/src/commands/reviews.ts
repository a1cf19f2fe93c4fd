import { GitError } from '@workflow-status/git-reader';
import { ReviewKitError } from '@workflow-status/review-kit';
import { UsageError, type Command, type Shell } from '../command.js';
import * as config from './reviews/config.js';
import * as gate from './reviews/gate.js';
import { asLines } from './reviews/output.js';
import * as receipt from './reviews/receipt.js';
import * as rounds from './reviews/rounds.js';

interface Subcommand extends Command {
  /** The exit code when the repository, the store or the configuration cannot be read. */
  unreadable: number;
}

const SUBCOMMANDS = new Map<string, Subcommand>(Object.entries({ rounds, config, receipt }));

export const help = [gate, ...SUBCOMMANDS.values()].map((command) => command.help).join('\n');

export async function run(args: string[], shell: Shell): Promise<number> {
  const [name = '-'] = args;
  const command = name.startsWith('-') ? gate : SUBCOMMANDS.get(name);
  if (command === undefined) {
    throw new UsageError(`reviews has no subcommand ${JSON.stringify(name)}; use rounds, config, receipt or none`);
  }
  if (args.includes('--help') || args.includes('-h')) {
    shell.stdout.write(command === gate ? help : command.help);
    return 0;
  }
  try {
    return await command.run(command === gate ? args : args.slice(1), shell);
  } catch (error) {
    if (!(error instanceof ReviewKitError || error instanceof GitError)) throw error;
    shell.stderr.write(asLines([error.message]));
    if (error.code === 'no-verdict') return 4;
    return error.code === 'usage' ? 2 : command.unreadable;
  }
}
