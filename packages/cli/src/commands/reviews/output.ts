const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Lines in which nothing, wherever it came from, can act on the terminal. */
export const asLines = (lines: readonly string[]): string =>
  lines.map((line) => `${line.replace(UNPRINTABLE, escaped)}\n`).join('');

/** `JSON.stringify` leaves DEL and the C1 controls raw. Escaped, they parse to the same value. */
export const asJson = (value: unknown, indent = 2): string => asLines(JSON.stringify(value, null, indent).split('\n'));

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
