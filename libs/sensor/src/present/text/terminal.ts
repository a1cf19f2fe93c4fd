import { flatten } from '@workflow-status/roadmap-parser';
import stringWidth from 'fast-string-width';
import { styleText } from 'node:util';

export type Tone = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan';

/** Makes any text safe to print on one line, and colours it where that is wanted. */
export type Paint = (text: string, tone?: Tone) => string;

export function painter(color: boolean): Paint {
  // The caller has decided on colour, for a stream that need not be stdout.
  return (text, tone) => (color && tone ? styleText(tone, flatten(text), { validateStream: false }) : flatten(text));
}

/** Colour goes only to a terminal, and never under `NO_COLOR`. */
export function wantsColor(stream: { isTTY?: boolean }, env: NodeJS.ProcessEnv): boolean {
  return stream.isTTY === true && !env['NO_COLOR'] && env['TERM'] !== 'dumb';
}

export type Cell = string | [text: string, tone: Tone | undefined];

/** Columns aligned by spaces. One that is empty in every row takes no room. */
export function alignedTable(rows: readonly (readonly Cell[])[], paint: Paint): string[] {
  const parts = (cell: Cell): Exclude<Cell, string> => (typeof cell === 'string' ? [cell, undefined] : cell);
  const width = (cell: Cell) => stringWidth(flatten(parts(cell)[0]));
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, width(cell))));
  const padded = (cell: Cell, column: number) =>
    paint(...parts(cell)) + ' '.repeat((widths[column] ?? 0) - width(cell));
  return rows.map((row) =>
    row
      .map(padded)
      .filter((_, column) => widths[column] !== 0)
      .join('  ')
      .trimEnd(),
  );
}

/** JSON in which no character can act on a terminal or reorder a line. `JSON.stringify` escapes only the C0 controls. */
export function toJson(value: unknown, indent = 2): string {
  const escapeUnit = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const escape = (character: string) => character.split('').map(escapeUnit).join('');
  return JSON.stringify(value, null, indent).replace(
    /[\u007f-\u009f\u061c\u2028-\u202e\u2066-\u2069]|\udb40[\udc00-\udc7f]/g,
    escape,
  );
}
