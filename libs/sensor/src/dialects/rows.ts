// What the dialects share whose units are rows of one file. Every branch has a copy of that file, and so of all rows.
import { COPIES_KEPT, type Dialect, type Listing } from '../model/dialect.js';
import type { Document, Documents } from '../model/readers.js';
import { unitFingerprint, type Unit, type UnitKeys } from '../model/unit.js';
import { memoize, once } from '../util/collections.js';

/** One copy of the plan. Its parser gives the very same object for a row that the copy before had on that line. */
export interface Rows<Row> extends Pick<Listing, 'diagnostics' | 'problem'> {
  rows: readonly Row[];
}

export interface RowPlan<Row, Own> {
  files: readonly string[];
  /** @param found One for each of `files`. */
  parse(found: readonly (Document | null)[], documents: Documents): Rows<Row>;
  keysOf(row: Row): UnitKeys;
  /** @param all The rows of the copy that these are from. */
  toUnits(rows: readonly Row[], all: readonly Row[]): Unit<Own>[];
  /** Tells the rows whose own files may be among the paths. */
  touchedBy(paths: readonly string[]): (row: Row) => boolean;
}

/** Makes a unit once for each row, so that copies share their units as they share their rows. */
export function oncePerRow<Row extends object, Own>(toUnit: (row: Row) => Unit<Own>): typeof toUnit {
  const units = new WeakMap<Row, Unit<Own>>();
  return (row) => {
    const unit = units.get(row) ?? toUnit(row);
    units.set(row, unit);
    return unit;
  };
}

export function rowListers<Row, Own>(plan: RowPlan<Row, Own>): Pick<Dialect<Own>, 'list' | 'listChanged'> {
  const { files, parse, keysOf, toUnits, touchedBy } = plan;
  // Many copies are read side by side. Each is parsed only when its turn comes, and at once cut down to the rows that
  // were asked for, so that few are in memory at a time.
  const load = memoize(async (documents: Documents) => {
    const found = await documents.readAll(files);
    return once(() => parse(found, documents));
  }, COPIES_KEPT);

  return {
    async list(documents, only) {
      const { rows, diagnostics, problem } = (await load(documents))();
      return { units: toUnits(only ? rows.filter((row) => only(keysOf(row))) : rows, rows), diagnostics, problem };
    },

    async listChanged(documents, paths, other) {
      const [ours, theirs] = await Promise.all([load(documents), other && load(other)]);
      const { rows: here, diagnostics, problem } = ours();
      const there = theirs?.().rows ?? [];
      const isTouched = touchedBy(paths);
      const replaced = there.filter((row, at) => row !== here[at]);
      const known = new Set(toUnits(replaced, there).map(unitFingerprint));
      const rows = here.filter((row, at) => row !== there[at] || isTouched(row));
      const touched = rows.map(isTouched);
      const units = toUnits(rows, here).filter((unit, at) => touched[at] || !known.has(unitFingerprint(unit)));
      return { units, diagnostics, problem };
    },
  };
}
