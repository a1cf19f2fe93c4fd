import { forgeSnapshot } from '@workflow-status/sensor';
import { toJson } from '@workflow-status/sensor/output';
import { parseArgs } from 'node:util';
import type { Shell } from '../command.js';
import { SENSE_FLAGS, SENSE_FLAGS_HELP, senseFor, senseOptions } from '../sense-flags.js';

export const help = `Usage: workflow-status forge [options]

Prints the pull requests and issues that a run reads, as JSON for --forge-file. Exits 1 when the forge cannot be read.

${SENSE_FLAGS_HELP}
Example
  workflow-status forge > /tmp/forge.json && workflow-status --forge-file /tmp/forge.json
`;

export async function run(args: string[], shell: Shell): Promise<number> {
  const { values } = parseArgs({ args, options: { ...SENSE_FLAGS, json: { type: 'boolean' } } });
  const result = forgeSnapshot(await senseFor(shell, senseOptions(values)));
  if (result.ok) shell.stdout.write(`${toJson(result.snapshot)}\n`);
  else shell.stderr.write(`workflow-status: ${result.detail} (${result.code})\n`);
  return result.ok ? 0 : 1;
}
