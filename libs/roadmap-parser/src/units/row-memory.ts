import { classify, type Line, type Row } from '../markdown/line.js';

/** What earlier copies of one file have already been read as. */
export class RowMemory<Unit> {
  /** By line number: the first text seen there, which is what most copies have. */
  readonly #first: ({ source: string; line: Line } | undefined)[] = [];
  /** The rest, such as the lines that an added row has moved down. */
  readonly #others = new Map<string, Line>();
  readonly #units = new Map<string, Map<Row, Unit>>();

  readonly classify = (source: string, number: number): Line => {
    const first = (this.#first[number] ??= { source, line: classify(source, number) });
    if (first.source === source) return first.line;
    const key = `${number} ${source}`;
    let line = this.#others.get(key);
    // Cells cut from `source` would keep the whole of its copy in memory; those cut from the key do not.
    if (!line) this.#others.set(key, (line = classify(key.slice(-source.length || key.length), number)));
    return line;
  };

  /** The same row means the same unit only under the same header. */
  unitsUnder(kind: string, names: readonly string[]): Map<Row, Unit> {
    const header = `${kind} ${names.join('|')}`;
    const units = this.#units.get(header) ?? new Map<Row, Unit>();
    this.#units.set(header, units);
    return units;
  }
}
