import type { Paint } from '../text/terminal.js';

/**
 * The lines for the head of a list, then one that counts the rest. A lone last item is shown, since it takes no more room.
 * @param where Where to find the rest, such as `in the envelope`.
 */
export function firstFew<T>(
  items: readonly T[],
  { most, where }: { most: number; where: string },
  render: (shown: readonly T[]) => string[],
  paint: Paint,
): string[] {
  if (items.length <= most + 1) return render(items);
  return [...render(items.slice(0, most)), paint(`… and ${items.length - most} more ${where}`, 'dim')];
}
