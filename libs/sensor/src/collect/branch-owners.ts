import { createBranchMatcher, type UnitRow } from '@workflow-status/roadmap-parser';
import { present } from '../collections.js';

export interface Owner<T> {
  owner: T;
  row: UnitRow;
  /** Branch names that are known to be its own, beyond its row's. */
  names: readonly string[];
}

/** Finds the unit that a branch name belongs to. */
export function branchOwners<T>(owners: readonly Owner<T>[]): (branch: string) => T | null {
  const fixes = new Set(owners.filter(({ row }) => row.kind === 'fix').map(({ row }) => row.number));
  // A feature that is carried by a fix with no row of its own also owns that fix's branch.
  const carried = owners.flatMap((item) => {
    const number = item.row.carriedBy;
    return number === null || fixes.has(number) ? [] : { ...item, row: { ...item.row, kind: 'fix' as const, number } };
  });
  const all = [...owners, ...carried];
  const match = createBranchMatcher(
    all.map(({ row: { kind, number, slug, counter, branch }, names }) => ({
      kind,
      number,
      slug,
      counter,
      branches: [branch, ...names].filter(present),
    })),
  );
  return (branch) => all[match(branch) ?? -1]?.owner ?? null;
}

/** Whether the words after a branch's number are those of a row, or a longer or shorter form of them. */
export function fitsSlug(branch: string, { slug }: UnitRow): boolean {
  const words = branch.replace(/^\w+\/(?:\d+-)?/, '');
  return words.startsWith(slug) || slug.startsWith(words);
}
