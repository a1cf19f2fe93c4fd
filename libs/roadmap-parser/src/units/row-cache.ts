import type { Row } from '../markdown/line.js';
import type { Relation } from '../relations/read-relations.js';

interface Placed {
  line: number;
  relations?: Relation[];
}

/** A row's unit as it was first read, and on the line where it was last seen. */
interface Entry<Unit> {
  first: Unit;
  last: Unit;
}

type RowReader<Unit> = (row: Row) => Unit | null;

function moved<Unit extends Placed>(unit: Unit, line: number): Unit {
  const copy = { ...unit, line };
  if (unit.relations?.length) copy.relations = unit.relations.map((relation) => ({ ...relation, line }));
  return copy;
}

/** The units that the table rows of one file have been read as. Its copies on many branches share most of their rows. */
export class RowCache<Unit extends Placed> {
  readonly #tables = new Map<string, Map<string, Entry<Unit>>>();

  /**
   * `read`, which is then called once for each text. A row gives the very same unit for as long as it stays on its line.
   * @param table All that decides what a row means besides its own text, such as the header.
   * @param width A row with another number of cells is read each time, so that each copy reports it.
   */
  reader(table: string, width: number, read: RowReader<Unit>): RowReader<Unit> {
    const entries = this.#tables.get(table) ?? new Map<string, Entry<Unit>>();
    this.#tables.set(table, entries);
    return (row) => {
      const known = entries.get(row.text);
      if (known) return known.last.line === row.line ? known.last : (known.last = moved(known.first, row.line));
      const unit = read(row);
      if (unit && row.cells.length === width) entries.set(row.text, { first: unit, last: unit });
      return unit;
    };
  }
}
