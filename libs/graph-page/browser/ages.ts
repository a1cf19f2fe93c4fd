import { all } from './elements.js';

const DAY_MS = 86_400_000;

/** Adds to each date how many days have passed since, by the reader's clock. */
export function showAges(): void {
  for (const time of all<HTMLTimeElement>('time')) {
    const days = Math.floor((Date.now() - Date.parse(time.dateTime)) / DAY_MS);
    if (days >= 1) time.after(` (${days} ${days === 1 ? 'day' : 'days'})`);
  }
}
