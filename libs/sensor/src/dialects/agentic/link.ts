// From the numbers in rows and branch names to units.
import { createBranchMatcher, resolveDependencies } from '@workflow-status/roadmap-parser';
import type { Linked } from '../../model/dialect.js';
import { byUnit, unclearByHolder } from '../linked.js';
import { rowWithDependencies, type AgenticUnit } from './unit.js';

/** @param combinedIndex The roadmap that numbers its rows by issue, so that a bare number in it may be one. */
export function linkRows(units: readonly AgenticUnit[], repos: readonly string[], combinedIndex: string): Linked {
  const rows = units.map(({ own }) => rowWithDependencies(own));
  const bareNumbersAreIssues = rows.some(({ file }) => file === combinedIndex);
  const { edges, issues, unknown, unknownRelations, duplicates, diagnostics } = resolveDependencies(rows, {
    bareNumbersAreIssues,
    repos,
  });
  const unclearOf = unclearByHolder(unknownRelations);
  const links = rows.map(({ deps, unreadableDeps }, index) => ({
    needs: edges[index] ?? [],
    issues: (issues[index] ?? []).map((number) => ({
      number,
      certain: deps.some((dep) => dep.number === number && dep.issueRef),
    })),
    unknown: [...(unknown[index] ?? []).map(({ text }) => text), ...unreadableDeps],
    unclear: unclearOf(index),
  }));
  return { links, duplicates, diagnostics: byUnit(diagnostics) };
}

export function matchBranches(units: readonly AgenticUnit[]): (branch: string) => number | null {
  const owners = units.map(({ own: { row } }, index) => {
    const { kind, number, slug, counter, carriedBy } = row;
    return { kind, number, slug, counter, carriedBy, branches: [], index };
  });
  const fixes = new Set(owners.filter(({ kind }) => kind === 'fix').map(({ number }) => number));
  // A feature that is carried by a fix with no row of its own also owns that fix's branch.
  const carried = owners.flatMap((owner) => {
    const number = owner.carriedBy;
    return number === null || fixes.has(number) ? [] : { ...owner, kind: 'fix' as const, number };
  });
  const all = [...owners, ...carried];
  const match = createBranchMatcher(all);
  return (branch) => all[match(branch) ?? -1]?.index ?? null;
}
