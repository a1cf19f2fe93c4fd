import type { Report } from '../diagnostics.js';
import { createLineComparer, type ChangedLine } from '../markdown/changed-lines.js';
import type { classify, Row } from '../markdown/line.js';
import type { Table } from '../markdown/tables.js';
import type { Index, Roadmap } from './parse-index.js';
import type { UnitRow } from './unit-row.js';

type RowReader = (row: Row, report: Report) => UnitRow | null;

const MAX_EDITS = 200;

/** A row that can bear on no other line: it has its outer pipes, is no header, and has nothing that the scanner changes. */
const standsAlone = ({ text, cells, closed }: Row, width: number) =>
  closed && cells.length === width && /^\| *\d/.test(text) && !/<!--|[\0\ufeff\xa0\u2007\u202f]/.test(text);

/** Most branches change only a cell of their own row. Such a copy is the first one with those rows read again. */
export class RowEditor {
  /** By line: the rows of the first copy that may be swapped for another. */
  readonly #editable = new Map<number, { width: number; read: RowReader }>();
  #roadmap: Roadmap | undefined;
  #compare: ((copy: string) => ChangedLine[] | null) | undefined;
  readonly #text: string;
  readonly #classify: typeof classify;

  constructor(text: string, classifyLine: typeof classify) {
    this.#text = text;
    this.#classify = classifyLine;
  }

  /** Names a table of the first copy whose rows are each read by themselves. */
  allow({ names, rows }: Table, read: RowReader): void {
    const table = { width: names.length, read };
    for (const row of rows) if (standsAlone(row, table.width)) this.#editable.set(row.line, table);
  }

  remember(roadmap: Roadmap): Roadmap {
    for (const { line } of [...roadmap.features.diagnostics, ...(roadmap.fixes?.diagnostics ?? [])])
      this.#editable.delete(line ?? 0);
    // A row that is quoted, or follows the end of a comment, is not all that its line holds.
    if (/> *\| *\d/.test(this.#text)) this.#editable.clear();
    return (this.#roadmap = roadmap);
  }

  /** Null for a copy that differs in anything but sound rows, which must be read whole. */
  read(copy: string): Roadmap | null {
    const changed = (this.#compare ??= createLineComparer(this.#text, MAX_EDITS))(copy);
    if (!changed || !this.#roadmap) return null;
    const edited = new Map<number, UnitRow>();
    let isSound = true;
    for (const { number, source } of changed) {
      const table = this.#editable.get(number);
      const row = table && this.#classify(source, number);
      const isPlain = table && row?.kind === 'row' && row.text === source && standsAlone(row, table.width);
      const unit = isPlain ? table.read(row, () => (isSound = false)) : null;
      if (!unit || !isSound) return null;
      edited.set(number, unit);
    }
    const withEdits = ({ rows, hasTable, diagnostics }: Index): Index => ({
      rows: rows.map((row) => edited.get(row.line) ?? row),
      hasTable,
      diagnostics: [...diagnostics],
    });
    const { features, fixes } = this.#roadmap;
    return { features: withEdits(features), fixes: fixes && withEdits(fixes) };
  }
}
