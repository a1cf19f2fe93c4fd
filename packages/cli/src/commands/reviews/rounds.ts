import { parseArgs } from 'node:util';
import { readRounds, type Round, type RoundTable } from '@workflow-status/review-kit';
import { UsageError, type Shell } from '../../command.js';
import { asJson, asLines } from './output.js';

export const help = `Usage: workflow-status reviews rounds --artifact PATH [--activity NAME] [--json] [--root DIR]

The review rounds of one plan or diff, and whether to go on.

  --artifact PATH   the reviewed file
  --activity NAME   whose review slot applies: plan-authoring (default) or plan-execution
  --json            print the table as JSON
  --root DIR        a folder of the repository (default: the current one)

Exit: 0 whatever the signal; 2 bad usage, path, configuration or store.

Example:
  workflow-status reviews rounds --artifact docs/plans/export.md
`;

export const unreadable = 2;

function describe({ cells, durationS, cumulativeS }: Round, index: number): string {
  const reviews = cells.map(({ backend, review }) =>
    review
      ? `${backend}: ${review.verdict} (${review.blocking} blocking, ${review.durationS}s)`
      : `${backend}: missing`,
  );
  return [`round ${index + 1}`, ...reviews, `receipted duration: ${durationS}s`, `cumulative: ${cumulativeS}s`].join(
    ' · ',
  );
}

/** The kit's own format. */
const render = (table: RoundTable): string[] => [
  ...table.rounds.map(describe),
  ...table.invalid.map((field) => `invalid: ${field}`),
  ...table.unexpected.map((backend) => `unexpected: ${backend}`),
  `pathless plan/diff receipts: ${table.pathless}`,
  `malformed receipt lines: ${table.malformed}`,
  `signal: ${table.signal}`,
];

export async function run(args: string[], { cwd, env, stdout }: Shell): Promise<number> {
  const text = { type: 'string' } as const;
  const { values } = parseArgs({
    args,
    options: { artifact: text, activity: text, root: text, json: { type: 'boolean' } },
  });
  const { artifact, activity, root, json } = values;
  if (artifact === undefined) throw new UsageError('reviews rounds needs --artifact PATH, the reviewed file');
  const table = await readRounds({ artifact, activity, root, cwd, env });
  stdout.write(json ? asJson(table) : asLines(render(table)));
  return 0;
}
