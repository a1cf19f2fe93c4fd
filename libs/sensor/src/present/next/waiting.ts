// What needs a person, as `next` and the report both show it.
import { flatten } from '@workflow-status/roadmap-parser';
import { isMerge, type Errand, type HeldGroup } from '../../model/queue.js';
import { formatList } from '../../util/words.js';
import { dayOf } from '../text/sections.js';
import type { Paint } from '../text/terminal.js';
import type { WaitingItem } from './answer.js';
import { clauseOf } from './fit.js';

export function waitingItem({
  unit,
  need,
  why,
  hold,
  since,
  branch,
  pr,
  unblocks,
  conflictsWith,
}: Errand): WaitingItem {
  return {
    unit,
    need,
    why: flatten(why),
    code: hold?.code ?? null,
    since,
    branch,
    pr,
    unblocks,
    conflicts_with: conflictsWith,
  };
}

/** What a merge is worth, and what may go wrong with it. */
export function mergeHints({ unblocks, conflicts_with: conflicts }: WaitingItem): string[] {
  return [
    ...(unblocks ? [`unblocks ${unblocks}`] : []),
    ...(conflicts.length > 0 ? [`conflicts with ${formatList(conflicts)}`] : []),
  ];
}

/** Two lines for each merge: what to do and why, then where. The link has no text after it, so a terminal can open it. */
export function mergeLines(items: readonly WaitingItem[], paint: Paint): string[] {
  const width = String(items.length).length;
  return items.flatMap((item, at) => {
    const { unit, need, since, branch, pr } = item;
    const hints = mergeHints(item).join(', ');
    const head = [
      unit && paint(unit, 'bold'),
      paint(need, 'yellow'),
      paint(clauseOf(item)),
      hints && paint(`(${hints})`, item.conflicts_with.length > 0 ? 'red' : 'green'),
    ];
    const where = [branch, since && `since ${dayOf(since)}`, pr]
      .flatMap((part) => (part ? paint(part, 'dim') : []))
      .join('  ');
    return [
      `${String(at + 1).padStart(width)}. ${head.filter(Boolean).join('  ')}`,
      ...(where ? [`${' '.repeat(width + 2)}${where}`] : []),
    ];
  });
}

export const groupText = ({ example, config }: HeldGroup): string =>
  `such as ${example}${config === null ? '' : `. To hand them to agents, add ${config} to the config`}`;

/** The items that take a line of their own: they are no merge, and in no group. */
export const singleItems = (items: readonly WaitingItem[], groups: readonly HeldGroup[]): WaitingItem[] =>
  items.filter((item) => !isMerge(item) && !groups.some(({ code }) => code === item.code));

export const MERGE_TITLE = 'Merge, in this order';
