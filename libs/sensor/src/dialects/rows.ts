// What the dialects share whose units are rows of one file.
import type { Diagnostic } from '@workflow-status/envelope-schema';
import { position } from '../model/diagnostics.js';
import type { Linked } from '../model/dialect.js';
import { unitFingerprint, type Source, type Unit } from '../model/unit.js';
import { groupBy, once } from '../util/collections.js';

/**
 * For `Dialect.listChanged`: the rows that the other copy lacks or has otherwise, and those whose own files have changed.
 */
export function changedRows<Own>(
  here: readonly Unit<Own>[],
  there: readonly Unit<Own>[] | null,
  isTouched: (unit: Unit<Own>) => boolean,
): readonly Unit<Own>[] {
  if (there === null) return here;
  // Copies mostly share their rows, as the very same objects.
  const others = new Set(there.filter((unit, index) => unit !== here[index]).map(unitFingerprint));
  return here.filter((unit, index) => isTouched(unit) || (unit !== there[index] && !others.has(unitFingerprint(unit))));
}

/** Finds the row that each diagnostic is about. Rows from two branches can share a line; then it is one with a fault. */
export function withRowIndexes(
  rows: readonly Source[],
  { links, duplicates }: Omit<Linked, 'diagnostics'>,
  diagnostics: readonly Diagnostic[],
): Linked {
  const byPosition = once(() => groupBy(rows.keys(), (index) => position(rows[index] ?? { file: '', line: null })));
  const hasFault = (index: number) => links[index]?.unknown.length || duplicates.some((group) => group.includes(index));
  const indexed = diagnostics.map((item) => {
    const candidates = byPosition().get(position(item)) ?? [];
    return { index: (candidates.length > 1 ? candidates.find(hasFault) : undefined) ?? candidates[0] ?? 0, item };
  });
  return { links, duplicates, diagnostics: indexed };
}
