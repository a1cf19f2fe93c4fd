// A row of an index, with its documents, as a unit.
import type { Diagnostic } from '@workflow-status/envelope-schema';
import type { FileChange, LogEntry } from '@workflow-status/git-reader';
import type { ReceiptReading } from '@workflow-status/receipt-verifier';
import type { FindingsLedger, PhaseLedger, Spec, UnitRow } from '@workflow-status/roadmap-parser';
import type { Sides } from '../../model/dialect.js';
import type { Defect, Unit, UnitKeys } from '../../model/unit.js';
import { BRANCH_PREFIXES } from './layout.js';

export interface Own {
  row: UnitRow;
  /** Null until they are read, and for a unit whose files may not be. */
  documents: UnitDocuments | null;
  /** Null for a unit with no branch. */
  history: ReviewHistory | null;
  receipt: ReceiptReading | null;
}

export type AgenticUnit = Unit<Own>;

export interface UnitDocuments {
  dir: string;
  folderExists: boolean;
  spec: Spec | null;
  closure: 'present' | 'absent-legacy' | 'blocked';
  phases: PhaseLedger;
  findings: { ledger: FindingsLedger; file: string; inSpec: boolean } | null;
  unlinkedIssues: { source: string; title: string }[];
  reviewCycles: { spec: number; plan: number };
  /** Ledgers that exist and could not be read. */
  unreadable: string[];
  diagnostics: Diagnostic[];
}

export interface ReviewHistory {
  /** Those that the default branch lacks, parents first. */
  commits: readonly LogEntry[];
  /** Everything since the merge base; null when it is not known. */
  branchDiff: FileChange[] | null;
  /** Migrations on the branch that drop or delete data. */
  destructiveMigrations: string[];
  /** The checkpoint that the unreviewed diff starts at; null for the merge base. */
  baseline: string | null;
  unreviewedDiff: FileChange[] | null;
  /** Whether the newest review mark covers the bound files. False with no mark, null when history cannot tell. */
  markCurrent: boolean | null;
  /** The phase that was closed last, with its commit and all that the phase touched. */
  closedPhase: { id: string; sha: string; paths: string[] } | null;
}

function defectOf({ safe, statusDoubt, statusCell }: UnitRow): Defect | null {
  if (!safe)
    return { why: 'has a slug that is not a safe path segment', remedy: "use only letters, digits, '.', '_' and '-'" };
  return statusDoubt ? { why: `has a status that is in doubt ('${statusCell}')`, remedy: 'write one status' } : null;
}

/** A fix may name its dependencies in its SPEC, since not every fix table has a column for them. */
export function rowWithDependencies({ row, documents }: Pick<Own, 'row' | 'documents'>): UnitRow {
  const more = row.kind === 'fix' ? documents?.spec?.dependsOn : null;
  if (!more) return row;
  const added = more.deps.filter(
    (dep) => !row.deps.some((own) => own.number === dep.number && own.through === dep.through),
  );
  return { ...row, deps: [...row.deps, ...added], unreadableDeps: [...row.unreadableDeps, ...more.unreadable] };
}

export const keysOf = ({ id, number, slug, numberText }: UnitRow): UnitKeys => ({
  id,
  identity: id.startsWith('0') ? `${number}-${slug}` : id,
  key: numberText,
});

/** @param dir Where its documents are, or are expected. */
export function toUnit(row: UnitRow, dir: string, documents: UnitDocuments | null = null): AgenticUnit {
  const { kind, number, slug, file, line, branch } = row;
  const { id, identity, key } = keysOf(row);
  const { deps, unreadableDeps } = rowWithDependencies({ row, documents });
  const declared = documents?.spec?.branch ?? null;
  const phasesFile = documents?.phases.file ?? file;
  return {
    id,
    identity,
    kind,
    key,
    slug,
    title: row.summary,
    source: { file, line },
    paths: row.safe ? [dir] : [],
    // `pending` is the word for a registered fix, which is planned once it has a SPEC.
    status: row.pending && documents?.spec ? 'planned' : row.status,
    statusReason: `its row says ${row.statusWord || row.status}`,
    proves: row.status === 'done' && row.provesMerge !== false ? 'merged' : null,
    shelved: row.shelved,
    defect: defectOf(row),
    dependsOn: deps.map(({ text }) => text),
    unreadDependencies: unreadableDeps,
    relations: row.relations,
    carriedBy: kind === 'feature' && row.carriedBy !== null ? `fix-${row.carriedBy}` : undefined,
    tasks:
      documents?.phases.phases.map((phase) => ({
        id: phase.id,
        done: phase.ticked,
        total: phase.tasks,
        closed: phase.closed,
        source: { file: phasesFile, line: phase.line },
      })) ?? [],
    unreadable: documents?.unreadable,
    branchName: BRANCH_PREFIXES[kind] + (kind === 'fix' ? `${number}-${slug || 'fix'}` : id),
    branches: [branch, declared].filter((name) => name !== null),
    pr: row.pr,
    issues: kind === 'fix' ? [number, ...row.issues] : row.issues,
    own: { row, documents, history: null, receipt: null },
  };
}

/** Makes one row of the cells that each copy gives. */
export function recombine({ pr, paths }: AgenticUnit, sides: Sides<AgenticUnit>): AgenticUnit {
  const { id, number, numberText, slug, safe, summary } = sides.name.own.row;
  const { deps, unreadableDeps, relations } = sides.dependencies.own.row;
  const { shelved, foldedInto } = sides.shelving.own.row;
  const { row: where, documents } = sides.tasks.own;
  const row = {
    ...sides.status.own.row,
    ...{ id, number, numberText, slug, safe, summary, deps, unreadableDeps, relations, shelved, foldedInto },
    ...{ pr: pr ?? null, file: where.file, line: where.line, branch: where.branch },
  };
  return toUnit(row, paths[0] ?? '', documents);
}
