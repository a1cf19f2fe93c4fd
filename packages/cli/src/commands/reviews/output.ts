import { toJson } from '@workflow-status/sensor/output';

const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Lines in which nothing, wherever it came from, can act on the terminal. */
export const asLines = (lines: readonly string[]): string =>
  lines.map((line) => `${line.replace(UNPRINTABLE, escaped)}\n`).join('');

export const asJson = (value: unknown, indent = 2): string => `${toJson(value, indent)}\n`;

/** Pads every column but the last. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const width = (index: number) => Math.max(...rows.map((row) => row[index]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, index) => cell.padEnd(width(index)))
      .join('  ')
      .trimEnd(),
  );
}
