// What the fleet prints before its first turn, with --dry-run, and after its last.
import { renderNext, type NextAnswer } from '@workflow-status/sensor/next';
import path from 'node:path';
import { join } from 'shlex';
import type { Clone } from './clone.js';
import { printable } from './display.js';
import type { Ending } from './fleet.js';
import { jobOf, promptOf } from './job.js';
import type { Options } from './options.js';
import { workForNow } from './postpone.js';
import type { Team } from './team.js';

const section = (title: string, lines: readonly string[]) =>
  lines.length === 0 ? '' : `${[title, ...lines.map((line) => `  ${line}`.trimEnd())].map(printable).join('\n')}\n\n`;

export async function renderDryRun(
  answer: NextAnswer,
  clone: Clone,
  { agent, agents }: Options,
  color: boolean,
): Promise<string> {
  const work = await workForNow(answer, clone);
  if (work.length === 0) return `No turn would start.\n\n${renderNext(answer, { color })}`;
  const turns = work.slice(0, agents).map((item) => {
    const job = jobOf(item, clone);
    const first = job.update_from === null ? '' : `, after a merge of ${job.update_from}`;
    return section(`${job.name}, in ${path.join(job.folder, job.cwd)}${first}`, promptOf(job).split('\n'));
  });
  const command = section('Each turn would run', [`${join([agent.program, ...agent.args])} PROMPT`]);
  const notes = section('Notes', answer.notes);
  return `${command}${turns.join('')}${notes}${answer.summary} Nothing was fetched or changed.\n`;
}

/** What was built, then what is left: the last answer has the merges to make, in order. */
export async function renderEnding(
  { answer, fault }: Ending,
  team: Team,
  clone: Clone,
  color: boolean,
): Promise<string> {
  const postponed = answer !== null && (await workForNow(answer, clone)).length < answer.work.length;
  const turns = [...team.history].map(([name, actions]) => `${name}: ${actions.join(', ')}`);
  const offered = answer?.work.map((item) => jobOf(item, clone)) ?? [];
  const setAside = offered
    .filter((job) => team.isSetAside(job))
    .map(({ name }) => `${name}: ${team.setAside.get(name)?.reason}`);
  return [
    '\n',
    section(`Turns, with their logs in ${path.join(clone.stateDir, 'logs')}`, turns),
    section('Set aside', setAside),
    section(
      'Left for a later run',
      postponed ? ['record, until there are more status files or the last unit has merged'] : [],
    ),
    section('Stopped early', fault === null ? [] : [fault]),
    answer ? renderNext(answer, { color }) : '',
  ].join('');
}
