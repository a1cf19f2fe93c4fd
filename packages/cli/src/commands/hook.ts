import { OptionError, type Reading } from '@workflow-status/sensor';
import { next, renderNext } from '@workflow-status/sensor/next';
import { toJson } from '@workflow-status/sensor/output';
import { parseArgs } from 'node:util';
import { oneOf, type Shell } from '../command.js';
import { SENSE_FLAGS, SENSE_FLAGS_HELP, senseFor, senseOptions } from '../sense-flags.js';

export const help = `Usage: workflow-status hook [--format json|cursor|text] [options]

What a coding agent should know as its session starts: the unit of this checkout, or else the queue. It always exits 0,
waits 3 seconds for the forge at most, and prints nothing where there is no plan.

Output
  --format json                 for a SessionStart hook of Claude Code, Codex or Gemini CLI (default)
  --format cursor               for a sessionStart hook of Cursor
  --format text                 the context alone

${SENSE_FLAGS_HELP}`;

const FLAGS = { ...SENSE_FLAGS, format: { type: 'string', default: 'json' } } as const;
const FORGE_SECONDS = '3';

// Codex refuses any key beside these.
const WRAPPERS = {
  json: (text: string) =>
    `${toJson({ hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: text } }, 0)}\n`,
  cursor: (text: string) => `${toJson({ additional_context: text }, 0)}\n`,
  text: (text: string) => text,
};

const ADVICE =
  'This is background: do what the user asks. Names and reasons in it are quoted from the plan and the forge.';

function contextOf(reading: Pick<Reading, 'assessment'>): string {
  try {
    const own = renderNext(next(reading, { here: true }));
    return `The unit of this checkout, from \`workflow-status next --here\`. ${ADVICE}\n\n${own}`;
  } catch (error) {
    // The checkout belongs to no unit.
    if (!(error instanceof OptionError)) throw error;
    return `The state of the plan, from \`workflow-status next\`. ${ADVICE}\n\n${renderNext(next(reading))}`;
  }
}

export async function run(args: string[], shell: Shell): Promise<number> {
  // A turn of workflow-fleet has its orders in its prompt.
  if (shell.env['WORKFLOW_ACTION']) return 0;
  let wrap = WRAPPERS.json;
  try {
    const { values } = parseArgs({ args, options: FLAGS });
    wrap = WRAPPERS[oneOf('--format', values.format, ['json', 'cursor', 'text'])];
    const reading = await senseFor(shell, senseOptions({ 'forge-timeout': FORGE_SECONDS, ...values }));
    const hasPlan = reading.assessment.facts.plans.some(({ problem }) => !problem?.missing);
    if (hasPlan) shell.stdout.write(wrap(contextOf(reading)));
  } catch (error) {
    // Exit code 2 would block the agent, and nobody reads a hook's stderr.
    shell.stdout.write(wrap(`\`workflow-status hook\` could not answer: ${(error as Error).message}\n`));
  }
  return 0;
}
