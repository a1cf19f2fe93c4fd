import { OptionError } from '@workflow-status/sensor';
import { UsageError, type Command, type Shell } from './command.js';
import * as next from './commands/next.js';

/** `next` is polled, and what it needs nearly every command does, so it is in the first file. The others load on demand. */
const SUBCOMMANDS = new Map<string, () => Promise<Command>>([
  ['next', async () => next],
  ['explain', () => import('./commands/explain.js')],
  ['plan', () => import('./commands/plan.js')],
  ['graph', () => import('./commands/graph.js')],
  ['gate', () => import('./commands/gate.js')],
  ['check', () => import('./commands/check.js')],
  ['forge', () => import('./commands/forge.js')],
  ['snapshot', () => import('./commands/snapshot.js')],
  ['reviews', () => import('./commands/reviews.js')],
  ['mcp', () => import('./commands/mcp.js')],
  ['hook', () => import('./commands/hook.js')],
]);

function isUsageError(error: unknown): error is Error {
  const code = (error as NodeJS.ErrnoException | null)?.code;
  return error instanceof UsageError || error instanceof OptionError || (code?.startsWith?.('ERR_PARSE_ARGS') ?? false);
}

async function dispatch(argv: string[], shell: Shell): Promise<number> {
  const [name = '', ...rest] = argv;
  const load = SUBCOMMANDS.get(name);
  if (!load && name !== '' && !name.startsWith('-')) {
    throw new UsageError(
      `unknown command ${JSON.stringify(name)}; the commands are ${[...SUBCOMMANDS.keys()].join(', ')}`,
    );
  }
  const command = await (load ? load() : import('./commands/status.js'));
  const args = load ? rest : argv;
  const wantsHelp = args.includes('--help') || args.includes('-h');
  // `reviews` has a help text for each of its own subcommands.
  if (!wantsHelp || name === 'reviews') return command.run(args, shell);
  shell.stdout.write(command.help);
  return 0;
}

/** Resolves to the exit code: 2 for bad usage, and 1 for a fault of ours. */
export async function runCli(args: string[], shell: Shell): Promise<number> {
  try {
    return await dispatch(args, shell);
  } catch (error) {
    if (isUsageError(error)) {
      shell.stderr.write(`workflow-status: ${error.message}\nSee workflow-status --help.\n`);
      return 2;
    }
    shell.stderr.write(
      `workflow-status: internal error, please report it\n${error instanceof Error ? error.stack : error}\n`,
    );
    return 1;
  }
}
