import type { Busy } from '@workflow-status/envelope-schema';
import { isMerge, type Checking, type HeldGroup, type Outlook } from '../../model/queue.js';
import { formatList } from '../../util/words.js';
import { dayOf, noteSection, paragraphs, runBlockerSection, section, type TextOptions } from '../text/sections.js';
import { alignedTable, painter, toJson, type Cell, type Paint, type Tone } from '../text/terminal.js';
import type { NextAnswer, WaitingItem, WorkItem } from './answer.js';
import { answerJson, clauseOf, OTHERS_LISTED } from './fit.js';
import { groupText, MERGE_TITLE, mergeLines, singleItems } from './waiting.js';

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
  if (start !== null) return [`on a new branch ${branch} from ${start}`, ...(update ? [`merge ${update} first`] : [])];
  return [`on ${branch}${worktree === null ? '' : ` in ${worktree}`}`, ...(update ? [`merge ${update} first`] : [])];
}

/** The command has a line to itself, so that it can be copied whole. */
function workLines(item: WorkItem, paint: Paint): string[] {
  const folder = item.cwd === '.' ? [] : [`run in ${item.cwd}/`];
  const tests = item.projects?.length ? [`then test ${formatList(item.projects, 5)}`] : [];
  const env = Object.entries(item.env ?? {}).map(([name, value]) => `with ${name}=${value}`);
  return [
    item.unit === null ? paint(item.why) : `${paint(item.unit, 'bold')}  ${paint(clauseOf(item))}`,
    `  ${paint(item.command, 'green')}`,
    ...item.context.map((line) => `  ${paint(line)}`),
    `  ${paint([`${item.tier} model`, ...placeOf(item), ...folder, ...env, ...tests].join(', '), 'dim')}`,
  ];
}

const datedClause = (item: WaitingItem | Checking) =>
  item.since === null ? clauseOf(item) : `${clauseOf(item)} (since ${dayOf(item.since)})`;

const waitingRow = (item: WaitingItem): Cell[] => [
  [item.unit ?? '—', 'bold'],
  [item.need, 'yellow'],
  datedClause(item),
];

const groupRow = (group: HeldGroup): Cell[] => [
  [`${group.count} units`, 'bold'],
  [group.need, 'yellow'],
  groupText(group),
];

const checkingRow = (item: Checking): Cell[] => [[item.unit, 'bold'], datedClause(item)];

const busyRow = ({ unit, branch, why }: Busy): Cell[] => [
  [unit ?? branch ?? '(detached HEAD)', 'bold'],
  unit !== null && branch !== null ? `on ${branch}, ${why}` : why,
];

/** The answer of `next`, ending in a newline. */
export function renderNext(answer: NextAnswer, { format = 'text', color = false }: NextTextOptions = {}): string {
  if (format !== 'text') return format === 'json' ? answerJson(answer) : `${toJson(answer, 0)}\n`;
  const { outlook, summary, work, waiting, held, busy, checking, blockers, notes, counts } = answer;
  const paint = painter(color);
  const list = (title: string, lines: string[], omitted: number) =>
    section(title, omitted > 0 ? [...lines, paint(`… and ${omitted} more with --count all`, 'dim')] : lines, paint);
  const workList = work.flatMap((item) => workLines(item, paint));
  const merges = waiting.filter(isMerge);
  // A group stands for all of its items. Asking for all of them lists them too.
  const groups = waiting.length === counts.waiting && counts.waiting > OTHERS_LISTED ? [] : held;
  const singles = singleItems(waiting, groups);
  const unlisted = counts.waiting - merges.length - singles.length - groups.reduce((sum, { count }) => sum + count, 0);
  const people = alignedTable([...singles.map(waitingRow), ...groups.map(groupRow)], paint);
  return paragraphs([
    [`${paint(`${outlook}:`, OUTLOOK_TONES[outlook])} ${paint(summary)}`],
    runBlockerSection(blockers, paint),
    list('Can run now', workList, counts.work - work.length),
    list(MERGE_TITLE, mergeLines(merges, paint), people.length > 0 ? 0 : unlisted),
    list('Needs a person', people, people.length > 0 ? unlisted : 0),
    list('Working', alignedTable(busy.map(busyRow), paint), counts.busy - busy.length),
    list('Checking', alignedTable(checking.map(checkingRow), paint), counts.checking - checking.length),
    noteSection(notes, paint),
  ]);
}
