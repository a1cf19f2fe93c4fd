import { toJson, wantsColor } from '@workflow-status/sensor';
import { next, outlooksIn, renderNext, type NextOptions } from '@workflow-status/sensor/next';
import { parseArgs } from 'node:util';
import { optionalUnit, type Shell } from '../command.js';
import { SENSE_FLAGS, SENSE_FLAGS_HELP, senseFor, senseOptions } from '../sense-flags.js';

export const help = `Usage: workflow-status next [UNIT | --here] [--count N|all] [--json] [--fail-on OUTLOOK,…] [options]

What can run now and side by side, what needs a person, and who is working.

${SENSE_FLAGS_HELP}`;

const FLAGS = {
  ...SENSE_FLAGS,
  here: { type: 'boolean' },
  count: { type: 'string' },
  json: { type: 'boolean' },
  'fail-on': { type: 'string', multiple: true },
} as const;

function countIn(text: string | undefined): NextOptions['count'] {
  if (text === undefined) return undefined;
  return text.trim().toLowerCase() === 'all' ? 'all' : Number(text);
}

export async function run(args: string[], shell: Shell): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  const asked = { unit: optionalUnit(positionals), here: values.here, count: countIn(values.count) };
  const failOn = outlooksIn(values['fail-on']);
  const answer = next(await senseFor(shell, senseOptions(values)), asked);
  const color = wantsColor(shell.stdout, shell.env);
  shell.stdout.write(values.json ? `${toJson(answer)}\n` : renderNext(answer, { color }));
  return failOn.includes(answer.outlook) ? 1 : 0;
}
