import { check, checkSenseOptions, type CheckFormat } from '@workflow-status/sensor/check';
import { parseArgs } from 'node:util';
import type { Shell } from '../command.js';
import { SENSE_FLAGS, SENSE_FLAGS_HELP, senseFor, senseOptions } from '../sense-flags.js';

export const help = `Usage: workflow-status check [--strict] [--json | --format text|json|github] [options]

Prints each problem in the documents as file:line: message, with its fix. Exits 1 on an error, and with --strict on a
warning too. It reads a forge only when one is named, so it fits a pre-commit hook.

${SENSE_FLAGS_HELP}
Examples
  workflow-status check
  workflow-status check --strict --format github
`;

const FLAGS = {
  ...SENSE_FLAGS,
  strict: { type: 'boolean' },
  json: { type: 'boolean' },
  format: { type: 'string' },
} as const;

export async function run(args: string[], shell: Shell): Promise<number> {
  const { values } = parseArgs({ args, options: FLAGS });
  const reading = await senseFor(shell, checkSenseOptions(senseOptions(values)));
  const { passed, text } = check(reading, {
    strict: values.strict,
    format: values.json ? 'json' : (values.format as CheckFormat | undefined),
  });
  shell.stdout.write(text);
  return passed ? 0 : 1;
}
