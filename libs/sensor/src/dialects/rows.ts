// What the dialects share whose units are rows of one file.
import { unitFingerprint, type Unit } from '../model/unit.js';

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
