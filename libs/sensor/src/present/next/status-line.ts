import { painter } from '../text/terminal.js';
import type { NextAnswer } from './answer.js';

/** The answer in one short line for a status bar: `work: 2 ready (build 2-sign-in), 1 for you, 4 merged`. */
export function renderStatusLine({ outlook, work, blockers, notes, counts }: NextAnswer): string {
  const [first] = work;
  const best = first && [first.action, first.unit ?? []].flat().join(' ');
  const clauses: [number, string][] = [
    [counts.work, `ready (${best})`],
    [counts.waiting, 'for you'],
    [counts.busy, 'busy'],
    [counts.checking, 'checking'],
    [counts.blocked, 'blocked'],
    [counts.merged, 'merged'],
    [notes.length, notes.length === 1 ? 'note' : 'notes'],
  ];
  const parts =
    outlook === 'blocked'
      ? blockers.map(({ id }) => id)
      : clauses.flatMap(([count, words]) => (count > 0 ? `${count} ${words}` : []));
  return `${painter(false)(parts.length > 0 ? `${outlook}: ${parts.join(', ')}` : outlook)}\n`;
}
