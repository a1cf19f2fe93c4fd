import type { UnitKind, UnitRow } from '../units/unit-row.js';

/** Finds rows by number. Every answer is a list of row indexes. */
export interface RowLookup {
  /** The rows with this number, of the first of `kinds` that has any. */
  numbered(kinds: readonly UnitKind[], number: number): readonly number[];
  /** The rows of one kind in a range, lazily, since a range may be huge. */
  between(kind: UnitKind, from: number, through: number): Iterable<number>;
  /** Each group of rows that share a kind and a number. */
  duplicates: number[][];
}

function add(map: Map<number, number[]>, number: number, index: number): void {
  const group = map.get(number);
  if (group) group.push(index);
  else map.set(number, [index]);
}

function firstAtLeast(sorted: readonly number[], value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? value) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function createRowLookup(rows: readonly Pick<UnitRow, 'kind' | 'number' | 'issues'>[]): RowLookup {
  const own = { feature: new Map<number, number[]>(), fix: new Map<number, number[]>() };
  const fixesByIssue = new Map<number, number[]>();
  for (const [index, { kind, number, issues }] of rows.entries()) {
    add(own[kind], number, index);
    if (kind === 'fix') for (const issue of issues) add(fixesByIssue, issue, index);
  }
  const sorted: Partial<Record<UnitKind, number[]>> = {};

  return {
    numbered(kinds, number) {
      for (const kind of kinds) {
        const found = own[kind].get(number) ?? (kind === 'fix' ? fixesByIssue.get(number) : undefined);
        if (found) return found;
      }
      return [];
    },
    *between(kind, from, through) {
      const numbers = (sorted[kind] ??= [...own[kind].keys()].sort((a, b) => a - b));
      for (let at = firstAtLeast(numbers, from); ; at++) {
        const number = numbers[at];
        if (number === undefined || number > through) return;
        yield* own[kind].get(number) ?? [];
      }
    },
    duplicates: [...own.feature.values(), ...own.fix.values()].filter((group) => group.length > 1),
  };
}
