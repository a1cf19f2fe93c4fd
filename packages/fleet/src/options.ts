import { SENSE_FLAGS } from '@workflow-status/sensor/flags';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { split } from 'shlex';
import which from 'which';
import { UsageError } from './errors.js';

export const HELP = `Usage: workflow-fleet --agents N (--agent NAME | --run 'PROGRAM ARG…') [options] [-- flags of workflow-status]

Hands the work that "workflow-status next" offers to coding agents, each in a worktree of its own, until only work for
a person is left. It pushes the units' branches, and never merges into or pushes the default branch.

  --agents N                    how many agents work at once
  --agent claude|codex|gemini   run this agent, with its permission checks on
  --run 'PROGRAM ARG…'          run this instead, with no shell; the prompt is added as its last argument
  --timeout MINUTES             end a turn that takes longer (default: 60)
  --keep-going                  wait for merges and decisions too, until nothing is left
  --dry-run                     show the turns that would start now, and change nothing
  --poll SECONDS                how often to ask again while waiting (default: 30)
  --lease MINUTES               how long a claim outlives a fleet that has died (default: 15)
  --help

Exit code: 0 when nothing is left, 3 when a person is needed, 1 when it cannot go on, 2 for bad usage, 130 for Ctrl-C.

Examples
  workflow-fleet --agents 4 --agent claude
  workflow-fleet --agents 4 --agent codex -- --stack --only milestone:v2
  workflow-fleet --agents 2 --run 'opencode run' --dry-run
`;

/** Each runs one turn with nobody to ask, and leaves the agent's own permission checks on. */
const PRESETS = new Map([
  ['claude', ['claude', '--permission-mode', 'auto', '--permission-prompts', 'none', '--print']],
  ['codex', ['codex', 'exec', '--approve-for-me']],
  ['gemini', ['gemini', '--approval-mode', 'auto_edit', '--prompt']],
]);

export interface Options {
  agents: number;
  /** The agent's program as an absolute path, and the arguments that come before the prompt. */
  agent: { program: string; args: string[] };
  timeoutMs: number;
  pollMs: number;
  leaseMs: number;
  keepGoing: boolean;
  dryRun: boolean;
  /** For `workflow-status next`. */
  sensorFlags: string[];
  /** A folder of the repository that those flags choose. */
  root: string;
  defaultBranch: string | undefined;
}

const FLAGS = {
  agents: { type: 'string' },
  agent: { type: 'string' },
  run: { type: 'string' },
  timeout: { type: 'string', default: '60' },
  poll: { type: 'string', default: '30' },
  lease: { type: 'string', default: '15' },
  'keep-going': { type: 'boolean', default: false },
  'dry-run': { type: 'boolean', default: false },
  help: { type: 'boolean', short: 'h' },
} as const;

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const WEEK = 7 * 24 * 60 * MINUTE;

function duration(flag: string, text: string, unitMs: number): number {
  const ms = Number(text) * unitMs;
  if (ms > 0 && ms <= WEEK) return Math.ceil(ms);
  throw new UsageError(`${flag} must be a number above 0, and no more than ${WEEK / unitMs}`);
}

/** For parsers, whose every error is about their input. */
function parsed<Result>(parse: () => Result, advice: string): Result {
  try {
    return parse();
  } catch (error) {
    throw new UsageError(`${(error as Error).message.split('. ')[0]}. ${advice}`);
  }
}

function agentWords({ agent, run }: { agent?: string; run?: string }): string[] {
  if ((agent === undefined) === (run === undefined))
    throw new UsageError("name the agent with either --agent NAME or --run 'PROGRAM ARG…'");
  if (run !== undefined) return parsed(() => split(run), 'Check the quotes in --run.');
  const preset = PRESETS.get(agent?.toLowerCase() ?? '');
  if (preset) return preset;
  throw new UsageError(`--agent must be one of ${[...PRESETS.keys()].join(', ')}; for any other, use --run`);
}

/** A relative path starts where the fleet was started, though the turns run elsewhere. */
function findAgent([name = '', ...args]: string[], cwd: string, env: NodeJS.ProcessEnv): Options['agent'] {
  const program = which.sync(name.includes('/') ? path.resolve(cwd, name) : name, { path: env['PATH'], nothrow: true });
  if (program) return { program: path.resolve(cwd, program), args };
  throw new UsageError(`cannot run ${JSON.stringify(name)}: it is not on the PATH, or not executable`);
}

/** Null when help is wanted. @throws UsageError */
export function parseOptions(argv: string[], cwd: string, env: NodeJS.ProcessEnv): Options | null {
  const end = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const [args, sensorFlags] = [argv.slice(0, end), argv.slice(end + 1)];
  const { values } = parsed(() => parseArgs({ args, options: FLAGS }), 'Flags of workflow-status go after --.');
  if (values.help) return null;
  const { values: sensor } = parsed(
    () => parseArgs({ args: sensorFlags, options: SENSE_FLAGS }),
    'After -- come only the flags that choose the repository, the units and the forge.',
  );
  if (!/^[1-9]\d*$/.test(values.agents ?? '')) throw new UsageError('--agents must be a whole number above 0');
  return {
    agents: Number(values.agents),
    timeoutMs: duration('--timeout', values.timeout, MINUTE),
    pollMs: duration('--poll', values.poll, SECOND),
    leaseMs: duration('--lease', values.lease, MINUTE),
    agent: findAgent(agentWords(values), cwd, env),
    keepGoing: values['keep-going'],
    dryRun: values['dry-run'],
    sensorFlags,
    root: path.resolve(cwd, sensor.root ?? '.'),
    defaultBranch: sensor['default-branch'],
  };
}
