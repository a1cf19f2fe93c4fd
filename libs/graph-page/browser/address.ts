// The picked unit, kept in the address as `#unit=ID`, so that it can be linked to and Back undoes a pick.
import { units, type Unit } from './elements.js';

const named = (id: string | null | undefined) => units.filter(({ dataset }) => dataset.id === id);

export function unitInAddress(): Unit | null {
  const fields = new URLSearchParams(location.hash.slice(1));
  return named(fields.get('unit'))[Number(fields.get('twin'))] ?? null;
}

export function putInAddress(unit: Unit | null): void {
  if (unit === unitInAddress()) return;
  const fields = new URLSearchParams(unit ? { unit: unit.dataset.id ?? '' } : {});
  // In a faulty plan, several units share an id.
  const twin = unit ? named(unit.dataset.id).indexOf(unit) : 0;
  if (twin > 0) fields.set('twin', String(twin));
  history.pushState(null, '', Object.assign(new URL(location.href), { hash: String(fields) }));
}
