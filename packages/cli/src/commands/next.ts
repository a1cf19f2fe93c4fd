import type { Reading } from '@workflow-status/sensor';
import { wantsColor } from '@workflow-status/sensor/output';
import { next, outlooksIn, renderNext, renderStatusLine, type NextOptions } from '@workflow-status/sensor/next';
import { parseArgs } from 'node:util';
import { oneOf, optionalUnit, UsageError, type Shell } from '../command.js';
import { SENSE_FLAGS, SENSE_FLAGS_HELP, senseFor, senseOptions } from '../sense-flags.js';
import { forgeIntervalIn, print, WATCH_FLAGS, type View } from '../view.js';

export const help = `Usage: workflow-status next [UNIT | --here] [--count N|all] [--json | --format line] [--watch] [--fail-on OUTLOOK,…] [options]

What can run now and side by side, what needs a person, and who is working. It claims nothing.

Output
  UNIT, --here                  answer for one unit: a number, id, slug or branch; or that of this checkout
  --count N|all                 how many items of work to list (default: 5, in an answer of under 4 kB)
  --json                        the answer as JSON
  --format text|json|line       line is one short line, for a status bar
  --fail-on OUTLOOK,…           exit 1 on these outlooks: blocked, work, wait, person, done
  --watch                       answer again whenever the answer differs; with --json, one answer a line
  --forge-interval SECONDS      how often --watch reads the forge (default: 60)

${SENSE_FLAGS_HELP}
Examples
  workflow-status next
  workflow-status next --here --json | jq -r '.work[0].command'
  workflow-status next --count all --busy 07,feat/08-mail
  workflow-status next --watch --fail-on person,blocked,done
`;

const FLAGS = {
  ...SENSE_FLAGS,
  ...WATCH_FLAGS,
  here: { type: 'boolean' },
  count: { type: 'string' },
  json: { type: 'boolean' },
  format: { type: 'string' },
  'fail-on': { type: 'string', multiple: true },
} as const;

function countIn(text: string | undefined): NextOptions['count'] {
  if (text === undefined) return undefined;
  return text.trim().toLowerCase() === 'all' ? 'all' : Number(text);
}

export async function run(args: string[], shell: Shell): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: FLAGS, allowPositionals: true });
  const { here, watch } = values;
  const chosen = oneOf('--format', values.format ?? (values.json ? 'json' : 'text'), ['text', 'json', 'line']);
  const json = chosen === 'json';
  if (values.json && !json) throw new UsageError(`choose --json or --format ${chosen}, not both`);
  const asked = { unit: optionalUnit(positionals), here, count: countIn(values.count) };
  const failOn = outlooksIn(values['fail-on']);
  const forgeInterval = forgeIntervalIn(values);
  const format = !json ? 'text' : watch ? 'line' : 'json';
  const color = wantsColor(shell.stdout, shell.env);
  function view(reading: Pick<Reading, 'assessment'>): View {
    const answer = next(reading, asked);
    const text = chosen === 'line' ? renderStatusLine(answer) : renderNext(answer, { format, color });
    return { text, failed: failOn.includes(answer.outlook) };
  }
  if (!watch) return print(shell, view(await senseFor(shell, senseOptions(values))));
  const { runWatch } = await import('../watch.js');
  return runWatch(shell, senseOptions(values), { view, json, forgeInterval });
}
