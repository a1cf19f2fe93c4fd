import { classify, type Line, type Row } from '../markdown/line.js';
import type { UnitKind, UnitRow } from './unit-row.js';

/** What earlier copies of one file have already been read as. */
export class RowMemory {
  /** By line number: the first text seen there. */
  readonly #lines: ({ source: string; line: Line } | undefined)[] = [];
  readonly #units = new Map<string, Map<Row, UnitRow>>();

  readonly classify = (source: string, number: number): Line => {
    const first = (this.#lines[number] ??= { source, line: classify(source, number) });
    return first.source === source ? first.line : classify(source, number);
  };

  /** The same row means the same unit only under the same header. */
  unitsUnder(kind: UnitKind, names: readonly string[]): Map<Row, UnitRow> {
    const header = `${kind} ${names.join('|')}`;
    const units = this.#units.get(header) ?? new Map<Row, UnitRow>();
    this.#units.set(header, units);
    return units;
  }
}
