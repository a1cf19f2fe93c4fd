import { describe, type Unit } from '../model/unit.js';

/**
 * For `Dialect.listChanged`, where units are rows of one file: those that the other copy lacks or has otherwise, and
 * those whose own files have changed.
 */
export function changedRows<Own>(
  here: readonly Unit<Own>[],
  there: readonly Unit<Own>[] | null,
  isTouched: (unit: Unit<Own>) => boolean,
): readonly Unit<Own>[] {
  if (there === null) return here;
  // Copies mostly share their rows, as the very same objects.
  const others = new Set(there.filter((unit, index) => unit !== here[index]).map(describe));
  return here.filter((unit, index) => isTouched(unit) || (unit !== there[index] && !others.has(describe(unit))));
}
