import { readDependencies, type Dependency } from '../cells/dependencies.js';
import { rowReporter, type RowDiagnostic } from '../diagnostics.js';
import { relationWarning, resolveRelations, type UnknownRelation } from '../relations/resolve-relations.js';
import { quote } from '../text.js';
import type { UnitKind, UnitRow } from '../units/unit-row.js';
import { createForeignTest } from './foreign.js';
import { createRowLookup, type RowLookup } from './row-lookup.js';

/** Where each row's dependencies lead. `edges`, `issues` and `unknown` have one entry for each row. */
export interface ResolvedDependencies {
  /** The indexes of the rows that it depends on. A retired row depends on nothing. */
  edges: number[][];
  /** The issues that it depends on, which no row stands for. */
  issues: number[][];
  /** Its dependencies that lead nowhere. They must count as unmet, as must a row's `unreadableDeps`. */
  unknown: Dependency[][];
  /** Where a row names another in words that are not known. The holder must not start while the target is open. */
  unknownRelations: UnknownRelation[];
  /** One entry for each shared number: the indexes of the rows that share it. */
  duplicates: number[][];
  diagnostics: RowDiagnostic[];
}

/** How to read a number that no row has, and a link. */
export interface ResolveOptions {
  /** It is an issue even without a `#`, as in a roadmap that numbers its rows by issue. */
  bareNumbersAreIssues?: boolean;
  /** This repository's names, as `owner/name`. With none, the repositories that the rows' own links name stand in. */
  repos?: readonly string[];
  /** Whether a dependency that has no row is met, because its row was removed after it merged. */
  isGone?: (dependency: Dependency, fromRow: UnitRow) => boolean;
}

// Ranges, shared numbers and folds let a few bytes stand for many edges; this keeps the total linear.
const EXPANSION_LIMIT = 1_000_000;

const SEARCH_ORDER: Record<UnitKind, UnitKind[]> = { feature: ['feature', 'fix'], fix: ['fix', 'feature'] };

type Failure = 'no-row' | 'foreign' | 'broken-fold' | 'too-many';

const FAILURES: Record<Failure, string> = {
  'no-row': 'which matches no row; add the row, correct the number, or write #n for an issue',
  foreign: 'which links a repository that is not known to be this one; strike it through once it is met',
  'broken-fold': 'which is folded into a row that does not exist or is folded back; correct that status',
  'too-many': `but ranges, shared numbers and folds already stand for ${EXPANSION_LIMIT} dependencies; list fewer`,
};

/** A function from one dependency of one row to the rows that must be merged first. */
function createFollower(rows: readonly UnitRow[], lookup: RowLookup) {
  let budget = EXPANSION_LIMIT;
  return (from: number, kind: UnitKind, { number, through, fixRef }: Dependency): number[] | Failure => {
    const named =
      through === null
        ? lookup.numbered(fixRef ? ['fix'] : SEARCH_ORDER[kind], number)
        : lookup.between(kind, number, through);
    const queue = [named];
    const seen = new Set<number>();
    const targets: number[] = [];
    let reachedEnd = false;
    for (const group of queue) {
      for (const index of group) {
        if (seen.size > 0 && --budget < 0) return 'too-many';
        const row = rows[index];
        if (!row || seen.has(index)) continue;
        seen.add(index);
        if (row.foldedInto !== null) {
          const heirs = lookup.numbered(SEARCH_ORDER[row.kind], row.foldedInto);
          if (heirs.length === 0) return 'broken-fold';
          queue.push(heirs);
          continue;
        }
        reachedEnd = true;
        // A row that names itself is a cycle; one that a range covers, or that absorbed its dependency, is not.
        const isItself = index === from && (through !== null || group !== named);
        if (row.shelved !== 'retired' && !isItself) targets.push(index);
      }
    }
    if (reachedEnd) return targets;
    return seen.size === 0 ? 'no-row' : 'broken-fold';
  };
}

function reportDuplicates(rows: readonly UnitRow[], group: number[], report: ReturnType<typeof rowReporter>): void {
  for (const [position, index] of group.entries()) {
    const [row, other] = [rows[index], rows[group[position === 0 ? 1 : 0] ?? -1]];
    if (!row || !other) continue;
    const message = `${row.id} shares number ${row.number} with ${other.id} (${other.file}:${other.line}); renumber or remove one`;
    report('duplicate-number', index, message);
  }
}

/** Turns the numbers in each row's Depends on cell into rows. Pass features and fixes together. */
export function resolveDependencies(rows: readonly UnitRow[], options: ResolveOptions = {}): ResolvedDependencies {
  const lookup = createRowLookup(rows);
  const follow = createFollower(rows, lookup);
  const isForeign = createForeignTest(rows, lookup, options);
  const result: ResolvedDependencies = {
    edges: [],
    issues: [],
    unknown: [],
    unknownRelations: [],
    duplicates: lookup.duplicates,
    diagnostics: [],
  };
  const report = rowReporter(rows, result.diagnostics);
  for (const group of lookup.duplicates) reportDuplicates(rows, group, report);

  for (const [index, row] of rows.entries()) {
    const edges = new Set<number>();
    const issues = new Set<number>();
    const unknown: Dependency[] = [];
    for (const dependency of row.shelved === 'retired' ? [] : row.deps) {
      const found = isForeign(dependency) ? 'foreign' : follow(index, row.kind, dependency);
      if (found === 'no-row' && options.isGone?.(dependency, row)) continue;
      const mayBeIssue = dependency.through === null && (dependency.issueRef || options.bareNumbersAreIssues);
      if (typeof found !== 'string') {
        for (const target of found) edges.add(target);
      } else if (found === 'no-row' && mayBeIssue) {
        issues.add(dependency.number);
      } else {
        unknown.push(dependency);
        const code = found === 'too-many' ? 'too-many-dependencies' : 'unknown-dependency';
        const message = `${row.id} depends on ${quote(dependency.text)}, ${FAILURES[found]}`;
        report(code, index, message);
      }
    }
    result.edges.push([...edges]);
    result.issues.push([...issues]);
    result.unknown.push(unknown);
  }

  const live = rows.map((row) => (row.shelved === 'retired' ? { id: row.id } : row));
  const related = resolveRelations(live, result.edges, (name, from) => {
    const { deps, unreadable } = readDependencies(name);
    const own = unreadable.length > 0 || /[:—]/.test(name) ? [] : deps.filter((dependency) => !isForeign(dependency));
    return own
      .map((dependency) => follow(from, rows[from]?.kind ?? 'feature', dependency))
      .flatMap((found) => (typeof found === 'string' ? [] : found));
  });
  const warnings = related.unknownRelations
    .filter(({ target }) => rows[target]?.status !== 'done')
    .map(relationWarning);
  return { ...result, ...related, diagnostics: [...result.diagnostics, ...warnings] };
}
