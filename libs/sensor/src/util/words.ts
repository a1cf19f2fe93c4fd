export const count = (n: number, noun: string, plural = `${noun}s`): string => `${n} ${n === 1 ? noun : plural}`;

/** `a, b, c and 4 more`. */
export function formatList(items: readonly string[], most = 3): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

export const shortSha = (sha: string): string => sha.slice(0, 7);

/** An ISO time in UTC, to the second. */
export const utc = (time: string): string => `${new Date(time).toISOString().slice(0, 19)}Z`;

/** An order that no locale changes. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);
