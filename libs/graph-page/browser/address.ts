// The picked unit, kept in the address as `#unit=ID`, so that it can be linked to and Back undoes a pick.
import { byId, find, units, type Unit } from './elements.js';

/** Where the reader was on leaving an entry of the history. */
export interface Place {
  query: string;
  /** How far the page and the explanation were scrolled. */
  page: number;
  explanation: number;
}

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
  const place: Place = { query: find.value, page: scrollY, explanation: byId('about').scrollTop };
  history.replaceState(place, '');
  history.pushState(null, '', Object.assign(new URL(location.href), { hash: String(fields) }));
}
