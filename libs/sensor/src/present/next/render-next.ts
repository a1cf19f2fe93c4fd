import type { Busy } from '@workflow-status/envelope-schema';
import type { Checking, Outlook } from '../../model/queue.js';
import { dayOf, noteSection, paragraphs, runBlockerSection, section, type TextOptions } from '../text/sections.js';
import { alignedTable, painter, toJson, type Cell, type Paint, type Tone } from '../text/terminal.js';
import type { NextAnswer, WaitingItem, WorkItem } from './answer.js';
import { answerJson, clauseOf } from './fit.js';

export interface NextTextOptions extends TextOptions {
  /** `text`, the default, is for a person. `json` has a line for each item, and `line` is the same on one line. */
  format?: 'text' | 'json' | 'line';
}

const OUTLOOK_TONES: Record<Outlook, Tone> = {
  blocked: 'red',
  work: 'green',
  wait: 'cyan',
  person: 'yellow',
  done: 'green',
};

function placeOf({ branch, worktree, create_from: start, update_from: update }: WorkItem): string[] {
  if (branch === null) return worktree === null ? [] : [`in ${worktree}`];
  if (start !== null) return [`on a new branch ${branch} from ${start}`];
  return [`on ${branch}${worktree === null ? '' : ` in ${worktree}`}`, ...(update ? [`merge ${update} first`] : [])];
}

/** The command has a line to itself, so that it can be copied whole. */
function workLines(item: WorkItem, paint: Paint): string[] {
  const folder = item.cwd === '.' ? [] : [`run in ${item.cwd}/`];
  const env = Object.entries(item.env ?? {}).map(([name, value]) => `with ${name}=${value}`);
  return [
    item.unit === null ? paint(item.why) : `${paint(item.unit, 'bold')}  ${paint(clauseOf(item))}`,
    `  ${paint(item.command, 'green')}`,
    `  ${paint([`${item.tier} model`, ...placeOf(item), ...folder, ...env].join(', '), 'dim')}`,
  ];
}

const datedClause = (item: WaitingItem | Checking) =>
  item.since === null ? clauseOf(item) : `${clauseOf(item)} (since ${dayOf(item.since)})`;

const waitingRow = (item: WaitingItem): Cell[] => [
  [item.unit ?? '—', 'bold'],
  [item.need, 'yellow'],
  datedClause(item),
];

const checkingRow = (item: Checking): Cell[] => [[item.unit, 'bold'], datedClause(item)];

const busyRow = ({ unit, branch, why }: Busy): Cell[] => [
  [unit ?? branch ?? '(detached HEAD)', 'bold'],
  unit !== null && branch !== null ? `on ${branch}, ${why}` : why,
];

/** The answer of `next`, ending in a newline. */
export function renderNext(answer: NextAnswer, { format = 'text', color = false }: NextTextOptions = {}): string {
  if (format !== 'text') return format === 'json' ? answerJson(answer) : `${toJson(answer, 0)}\n`;
  const { outlook, summary, work, waiting, busy, checking, blockers, notes, counts } = answer;
  const paint = painter(color);
  const list = (title: string, lines: string[], omitted: number) =>
    section(title, omitted > 0 ? [...lines, paint(`… and ${omitted} more with --count all`, 'dim')] : lines, paint);
  const workList = work.flatMap((item) => workLines(item, paint));
  return paragraphs([
    [`${paint(`${outlook}:`, OUTLOOK_TONES[outlook])} ${paint(summary)}`],
    runBlockerSection(blockers, paint),
    list('Can run now', workList, counts.work - work.length),
    list('Needs a person', alignedTable(waiting.map(waitingRow), paint), counts.waiting - waiting.length),
    list('Working', alignedTable(busy.map(busyRow), paint), counts.busy - busy.length),
    list('Checking', alignedTable(checking.map(checkingRow), paint), counts.checking - checking.length),
    noteSection(notes, paint),
  ]);
}
