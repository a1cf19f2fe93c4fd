import type { Paint } from './terminal.js';
import type { RunBlocker } from '../run.js';

/** How to print a view. */
export interface TextOptions {
  /** Use ANSI colours. Defaults to false. */
  color?: boolean;
}

export function section(title: string, lines: readonly string[], paint: Paint): string[] {
  return lines.length === 0 ? [] : [paint(title, 'bold'), ...lines.map((line) => `  ${line}`)];
}

export const runBlockerSection = (blockers: readonly RunBlocker[], paint: Paint): string[] =>
  section(
    'The run is blocked',
    blockers.map(({ id, detail }) => paint(`${id}: ${detail}`, 'red')),
    paint,
  );

export const noteSection = (notes: readonly string[], paint: Paint): string[] =>
  section(
    'Notes',
    notes.map((note) => paint(note, 'dim')),
    paint,
  );

export const paragraphs = (blocks: readonly (readonly string[])[]): string =>
  `${blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;

export interface Elided<T> {
  head: T[];
  omitted: number;
  tail: T[];
}

/** Both ends of a long list. One item is never left out, since saying so takes as much room. */
export function elide<T>(items: readonly T[], head: number, tail: number): Elided<T> {
  const omitted = items.length - head - tail;
  if (omitted < 2) return { head: [...items], omitted: 0, tail: [] };
  return { head: items.slice(0, head), omitted, tail: items.slice(head + omitted) };
}

/** The lines for both ends of a list, with one between them that counts the rest. */
export function elidedLines<T>(
  { head, omitted, tail }: Elided<T>,
  render: (shown: T[]) => string[],
  paint: Paint,
): string[] {
  const lines = render([...head, ...tail]);
  return omitted === 0 ? lines : lines.toSpliced(head.length, 0, paint(`… and ${omitted} more in --json`, 'dim'));
}

/** The day of a time in UTC. */
export const dayOf = (time: string): string => time.slice(0, 10);
