// What the dialects share whose units are rows of one file. Every branch has a copy of that file, and so of all units.
import { COPIES_KEPT, type Dialect, type Listing } from '../model/dialect.js';
import type { Document, Documents } from '../model/readers.js';
import { unitFingerprint, type Unit } from '../model/unit.js';
import { memoize, once } from '../util/collections.js';

export interface RowPlan<Own> {
  files: readonly string[];
  /** @param found One for each of `files`. */
  parse(found: readonly (Document | null)[], documents: Documents): Listing<Own>;
  /** Tells the units whose own files may be among the paths. */
  touchedBy(paths: readonly string[]): (unit: Unit<Own>) => boolean;
}

/** Makes a unit once for each row that the parser gives, so that copies share their units as they share their rows. */
export function oncePerRow<Row extends object, Own>(toUnit: (row: Row) => Unit<Own>): typeof toUnit {
  const units = new WeakMap<Row, Unit<Own>>();
  return (row) => {
    const known = units.get(row);
    if (known) return known;
    const unit = toUnit(row);
    units.set(row, unit);
    return unit;
  };
}

/** The units that the other copy lacks or has otherwise, and those whose own files have changed. */
function changedUnits<Own>(
  here: readonly Unit<Own>[],
  there: readonly Unit<Own>[],
  isTouched: (unit: Unit<Own>) => boolean,
): Unit<Own>[] {
  const others = new Set(there.filter((unit, index) => unit !== here[index]).map(unitFingerprint));
  return here.filter((unit, index) => isTouched(unit) || (unit !== there[index] && !others.has(unitFingerprint(unit))));
}

export function rowListers<Own>({ files, parse, touchedBy }: RowPlan<Own>): Pick<Dialect<Own>, 'list' | 'listChanged'> {
  // Many copies are read side by side. Each is parsed only when its turn comes, and at once cut down to the units that
  // were asked for, so that few are in memory at a time.
  const load = memoize(async (documents: Documents) => {
    const found = await documents.readAll(files);
    return once(() => parse(found, documents));
  }, COPIES_KEPT);

  return {
    async list(documents, only) {
      const listing = (await load(documents))();
      return only ? { ...listing, units: listing.units.filter(only) } : listing;
    },
    async listChanged(documents, paths, other) {
      const [here, there] = await Promise.all([load(documents), other && load(other)]);
      return { ...here(), units: changedUnits(here().units, there?.().units ?? [], touchedBy(paths)) };
    },
  };
}
