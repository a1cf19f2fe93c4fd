import { toJson } from '@workflow-status/sensor/output';
import { gate, renderGate, type GateGoal } from '@workflow-status/sensor/gate';
import { parseArgs } from 'node:util';
import { unitArgument, type Shell } from '../command.js';
import { SENSE_FLAGS, SENSE_FLAGS_HELP, senseFor, senseOptions } from '../sense-flags.js';

export const help = `Usage: workflow-status gate UNIT,… [--until startable|merge-ready|merged|in-head] [--json] [options]

Exits 0 when the unit is there (default: startable), and otherwise 1, with the reason. UNIT is a number, id or slug.
It may also be a list, with selectors such as milestone:v2 or label:api: then every unit in it must be there.
in-head means merged and held by the checked-out commit, which is what a deploy needs.

${SENSE_FLAGS_HELP}
Example
  workflow-status gate 07 --until in-head && ./deploy.sh
`;

const FLAGS = { ...SENSE_FLAGS, until: { type: 'string' }, json: { type: 'boolean' } } as const;

export async function run(args: string[], shell: Shell): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  const name = unitArgument(positionals);
  const result = gate(await senseFor(shell, senseOptions(values)), name, values.until as GateGoal | undefined);
  shell.stdout.write(values.json ? `${toJson(result)}\n` : renderGate(result));
  return result.passed ? 0 : 1;
}
