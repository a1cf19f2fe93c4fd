export const count = (n: number, noun: string, plural = `${noun}s`): string => `${n} ${n === 1 ? noun : plural}`;

/** `a, b, c and 4 more`. */
export function some(items: readonly string[], most = 3): string {
  const shown = items.slice(0, most).join(', ');
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

/** One line of visible text: each run of white space, control or invisible characters becomes one space. */
export const flatten = (text: string): string => text.replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ').trim();

/** `flatten`, then cut to `most` characters, the last of which is then `…`. */
export function clip(text: string, most: number): string {
  const characters = [...flatten(text).slice(0, 2 * most + 2)];
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : characters.join('');
}
