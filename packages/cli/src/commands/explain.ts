import { toJson, wantsColor } from '@workflow-status/sensor/output';
import { explain, renderExplanation } from '@workflow-status/sensor/explain';
import { parseArgs } from 'node:util';
import { optionalUnit, type Shell } from '../command.js';
import { SENSE_FLAGS, SENSE_FLAGS_HELP, senseFor, senseOptions } from '../sense-flags.js';

export const help = `Usage: workflow-status explain [UNIT] [--json] [options]

Why a unit is where it is: the chain down to the root cause, each fact with its source, and what to do, in order.
UNIT is a number, id, slug or branch; without one, it is the unit of this checkout.

${SENSE_FLAGS_HELP}
Examples
  workflow-status explain 10
  workflow-status explain customer-portal --json | jq '.steps[] | select(.ready)'
`;

const FLAGS = { ...SENSE_FLAGS, json: { type: 'boolean' } } as const;

export async function run(args: string[], shell: Shell): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  const name = optionalUnit(positionals);
  const result = explain(await senseFor(shell, senseOptions(values)), name);
  const color = wantsColor(shell.stdout, shell.env);
  shell.stdout.write(values.json ? `${toJson(result)}\n` : renderExplanation(result, { color }));
  return 0;
}
