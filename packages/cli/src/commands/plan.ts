import { toJson, wantsColor } from '@workflow-status/sensor/output';
import { plan, renderPlan } from '@workflow-status/sensor/plan';
import { parseArgs } from 'node:util';
import type { Shell } from '../command.js';
import { SENSE_FLAGS, SENSE_FLAGS_HELP, senseFor, senseOptions } from '../sense-flags.js';

export const help = `Usage: workflow-status plan [--json] [options]

The unmerged units in waves that can run side by side, the critical path, and how many units each startable one
unblocks. It warns when branches in flight change the same files.

${SENSE_FLAGS_HELP}
Examples
  workflow-status plan
  workflow-status plan --json | jq -r '.startable[].command'
`;

const FLAGS = { ...SENSE_FLAGS, json: { type: 'boolean' } } as const;

export async function run(args: string[], shell: Shell): Promise<number> {
  const { values } = parseArgs({ args, options: FLAGS });
  const result = plan(await senseFor(shell, senseOptions(values)));
  const color = wantsColor(shell.stdout, shell.env);
  shell.stdout.write(values.json ? `${toJson(result)}\n` : renderPlan(result, { color }));
  return 0;
}
