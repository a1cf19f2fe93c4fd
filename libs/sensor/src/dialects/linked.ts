// What the parser's resolvers give, as parts of `Linked`.
import type { RowDiagnostic, UnknownRelation } from '@workflow-status/roadmap-parser';
import type { Linked, UnclearRelation } from '../model/dialect.js';
import { groupBy } from '../util/collections.js';

/** A way to look up `Links.unclear` by the index of the unit that is held. */
export function unclearByHolder(relations: readonly UnknownRelation[]): (holder: number) => UnclearRelation[] {
  const byHolder = groupBy(relations, ({ holder }) => holder);
  return (holder) =>
    (byHolder.get(holder) ?? []).map(({ target, file, line, message }) => ({
      target,
      source: { file, line },
      remedy: message,
    }));
}

export const byUnit = (diagnostics: readonly RowDiagnostic[]): Linked['diagnostics'] =>
  diagnostics.map(({ row, ...item }) => ({ index: row, item }));
