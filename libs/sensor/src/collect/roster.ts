import { STATUSES, type Status, type UnitRow } from '@workflow-status/roadmap-parser';
import { groupBy, present } from '../collections.js';
import type { Sighting } from '../facts.js';
import type { Site } from './repository.js';
import type { Track } from './tracks.js';

/** One unit, as the copies of the indexes have it. */
export interface Entry {
  key: string;
  /** The row by which the unit was first found. */
  row: UnitRow;
  inCheckout: Sighting | null;
  onDefault: Sighting | null;
  onOwnBranch: Sighting | null;
  tracks: Track[];
  /** Its main branch, once that has been read. */
  site: Site | null;
}

type Rows = ReadonlyMap<string, UnitRow>;

export const numberKey = ({ kind, number }: Pick<UnitRow, 'kind' | 'number'>): string => `${kind} ${number}`;

export function newEntry(key: string, row: UnitRow, found: Partial<Entry>): Entry {
  return { key, row, inCheckout: null, onDefault: null, onOwnBranch: null, tracks: [], site: null, ...found };
}

const claims = ({ id, file, line, statusCell, pr, deps, unreadableDeps }: UnitRow) =>
  JSON.stringify([id, file, line, statusCell, pr, deps, unreadableDeps]);

const isSameRow = (a: UnitRow, b: UnitRow) => a === b || claims(a) === claims(b);

/**
 * Joins the checkout's rows with the default branch's. `fork` holds the rows from where the two parted, and tells a
 * row that was removed or renamed on one side from one that was added on the other.
 */
export function joinRows(checkout: Rows, base: { rows: Rows; branch: string } | null, fork: Rows | null): Entry[] {
  const sighted = (row: UnitRow | undefined) => (base && row ? { row, branch: base.branch } : null);
  const unpaired = new Map([...(base?.rows ?? [])].filter(([key]) => !checkout.has(key)));
  const renamed = groupBy(
    [...unpaired].filter(([key]) => fork?.has(key)),
    ([, row]) => numberKey(row),
  );
  const entries: Entry[] = [];
  for (const [key, row] of checkout) {
    let twin = base?.rows.get(key);
    if (!twin && fork?.has(key)) continue;
    const formerly = twin ? undefined : renamed.get(numberKey(row))?.shift();
    if (formerly) {
      unpaired.delete(formerly[0]);
      twin = formerly[1];
    }
    const inCheckout = { row, branch: null };
    // Where both copies are one and the same row, a message need not name the branch.
    entries.push(
      newEntry(key, row, { inCheckout, onDefault: twin && isSameRow(twin, row) ? inCheckout : sighted(twin) }),
    );
  }
  return [...entries, ...[...unpaired].map(([key, row]) => newEntry(key, row, { onDefault: sighted(row) }))];
}

export const rank = (status: Status): number => STATUSES.indexOf(status);

export const isDoneOnDefault = ({ onDefault }: Entry): boolean => onDefault?.row.status === 'done';

/** Furthest along first; among equals, the nearest to the work. */
export function sightings({ onOwnBranch, inCheckout, onDefault }: Entry): Sighting[] {
  if (!onOwnBranch && inCheckout && inCheckout === onDefault) return [inCheckout];
  const merged = onDefault?.row.status === 'done';
  const order = merged ? [onOwnBranch, onDefault, inCheckout] : [onOwnBranch, inCheckout, onDefault];
  return order.filter(present).sort((a, b) => rank(b.row.status) - rank(a.row.status));
}

export const furthest = (entry: Entry): Sighting => sightings(entry)[0] ?? { row: entry.row, branch: null };

export const linkedPr = (entry: Entry): UnitRow['pr'] =>
  sightings(entry)
    .map(({ row }) => row.pr)
    .find(present) ?? null;

/** The name that the workflow gives a unit's branch. */
export const expectedBranch = ({ kind, id, number, slug }: UnitRow): string =>
  kind === 'fix' ? `fix/${number}-${slug}` : `feat/${id}`;
