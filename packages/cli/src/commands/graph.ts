import { sense } from '@workflow-status/sensor';
import { writeOutput } from '@workflow-status/sensor/output';
import { graph, type GraphFormat } from '@workflow-status/sensor/graph';
import path from 'node:path';
import { parseArgs } from 'node:util';
import type { Shell } from '../command.js';
import { hostOf, SENSE_FLAGS, SENSE_FLAGS_HELP, senseOptions } from '../sense-flags.js';

export const help = `Usage: workflow-status graph [--format mermaid|html] [--output FILE] [options]

Draws the dependency graph, with the state of each unit and the critical path.

Output
  --format mermaid              a fenced block for a GitHub comment or job summary (the default)
  --format html                 one page that works offline (the default for a FILE named *.html)
  --output FILE                 write there, and not to stdout

${SENSE_FLAGS_HELP}
Examples
  workflow-status graph >> "$GITHUB_STEP_SUMMARY"
  workflow-status graph --format html --output /tmp/roadmap.html
`;

const FLAGS = { ...SENSE_FLAGS, format: { type: 'string' }, output: { type: 'string' } } as const;

export async function run(args: string[], shell: Shell): Promise<number> {
  const { values } = parseArgs({ args, options: FLAGS });
  const file = values.output === undefined ? null : path.resolve(shell.cwd, values.output);
  const format = values.format ?? (/\.html?$/i.test(file ?? '') ? 'html' : undefined);
  const reading = await sense(senseOptions(values), hostOf(shell, ...(file === null ? [] : [file])));
  const text = graph(reading, { format: format as GraphFormat | undefined });
  if (file === null) shell.stdout.write(text);
  else writeOutput(file, text);
  return 0;
}
