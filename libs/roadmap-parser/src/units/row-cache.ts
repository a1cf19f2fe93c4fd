import type { Row } from '../markdown/line.js';
import type { Relation } from '../relations/read-relations.js';

interface Placed {
  line: number;
  relations?: Relation[];
}

type RowReader<Unit> = (row: Row) => Unit | null;

function moved<Unit extends Placed>(unit: Unit, line: number): Unit {
  const copy = { ...unit, line };
  if (unit.relations?.length) copy.relations = unit.relations.map((relation) => ({ ...relation, line }));
  return copy;
}

/** The units that the table rows of one file have been read as. Its copies on many branches share most of their rows. */
export class RowCache<Unit extends Placed> {
  readonly #tables = new Map<string, Map<string, Unit>>();

  /**
   * `read`, which is then called once for each text. A row gives the very same unit for as long as it stays on its line.
   * @param table All that decides what a row means besides its own text, such as the header.
   * @param width A row with another number of cells is read each time, so that each copy reports it.
   */
  reader(table: string, width: number, read: RowReader<Unit>): RowReader<Unit> {
    const units = this.#tables.get(table) ?? new Map<string, Unit>();
    this.#tables.set(table, units);
    return (row) => {
      const known = units.get(row.text);
      if (known?.line === row.line) return known;
      const unit = known ? moved(known, row.line) : read(row);
      if (unit && row.cells.length === width) units.set(row.text, unit);
      return unit;
    };
  }
}
