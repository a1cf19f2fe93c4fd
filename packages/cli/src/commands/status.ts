import { render, sense, type Reading, type SenseOptions } from '@workflow-status/sensor';
import { renderSelfCheck, wantsColor } from '@workflow-status/sensor/output';
import { parseArgs } from 'node:util';
import { UsageError, type Shell } from '../command.js';
import { hostOf, SENSE_FLAGS, SENSE_FLAGS_HELP, senseOptions } from '../sense-flags.js';
import { version } from '../version.js';
import { canRedraw, forgeIntervalIn, print, WATCH_FLAGS, type View } from '../view.js';

export const help = `Usage: workflow-status [options]
       workflow-status COMMAND [options]

What can start, what is blocked, whether the last turn crashed, and the one next command.
It reads git, the forge and the roadmap, and writes nothing.

Commands (each has its own --help)
  next [UNIT]                   what can run now and side by side, what needs a person, who is working
  explain [UNIT]                why a unit is where it is, and what would unblock it
  plan                          waves of units that can run side by side, and the critical path
  graph                         the dependency graph, as Mermaid or one HTML file
  gate UNIT                     succeed only if a unit is startable, merge-ready, merged or in HEAD
  check                         problems in the documents, with file and line
  forge                         the forge snapshot, for --forge-file
  snapshot build|verify         pre-execution snapshots and their review receipts
  reviews                       the receipts, gate, rounds and config of a review kit
  mcp                           an MCP server with these answers as tools
  hook                          the context for a coding agent's start-up hook

Output
  --json-only                   the envelope alone
  --summary                     the report alone
  --compact                     leave merged units and long finding routes out of the envelope
  --last-envelope JSON|PATH     compare with the previous run; never changes a decision
  --fail-on STATE,…             exit 1 in these states, such as BLOCKED,NEEDS_INPUT
  --watch                       answer again whenever the answer differs; with --json-only, one envelope a line
  --forge-interval SECONDS      how often --watch reads the forge (default: 60)
  --version, --help

${SENSE_FLAGS_HELP}
Exit code: 0 when an envelope is printed, 1 for --fail-on or a fault of ours, 2 for bad usage.

Examples
  workflow-status next
  workflow-status --summary
  workflow-status --json-only --offline | jq -r .next.recommended
  workflow-status --json-only --compact --last-envelope /tmp/last.json
  workflow-status --watch --json-only | jq --unbuffered -r .summary
  workflow-status --forge gitea --forge-url https://git.example.com/api/v1
`;

const FLAGS = {
  ...SENSE_FLAGS,
  ...WATCH_FLAGS,
  'json-only': { type: 'boolean' },
  summary: { type: 'boolean' },
  compact: { type: 'boolean' },
  'last-envelope': { type: 'string' },
  'fail-on': { type: 'string', multiple: true },
  version: { type: 'boolean' },
} as const;

export async function run(args: string[], shell: Shell): Promise<number> {
  const { values } = parseArgs({ args, options: FLAGS });
  if (values.version) {
    shell.stdout.write(`${version()}\n`);
    return 0;
  }
  if (values['json-only'] && values.summary) throw new UsageError('choose one of --json-only and --summary');
  const options: SenseOptions = {
    ...senseOptions(values),
    compact: values.compact,
    lastEnvelope: values['last-envelope'],
    failOn: values['fail-on']?.flatMap((list) => list.split(',')) as SenseOptions['failOn'],
  };
  const format = values['json-only'] ? 'json' : values.summary ? 'summary' : 'full';
  const color = wantsColor(shell.stdout, shell.env);
  const forgeInterval = forgeIntervalIn(values);
  const redraws = values.watch === true && format !== 'json' && canRedraw(shell);
  const shown = redraws ? 'summary' : values.watch && format === 'json' ? 'line' : format;
  const view = (reading: Reading): View => ({
    text: render(reading, { format: shown, color }),
    failed: reading.failed,
    warning: shown === 'summary' ? '' : renderSelfCheck(reading),
  });
  if (!values.watch) return print(shell, view(await sense(options, hostOf(shell))));
  const { runWatch } = await import('../watch.js');
  return runWatch(shell, options, { view, json: format === 'json', forgeInterval });
}
