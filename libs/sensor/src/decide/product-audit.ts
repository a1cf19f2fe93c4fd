import type { Envelope } from '@workflow-status/envelope-schema';
import type { Pull } from '@workflow-status/forge-client';
import type { JudgedUnit } from '../assessment.js';
import { present } from '../collections.js';
import type { Facts } from '../facts.js';
import { isUnitBranchName } from '../layout.js';
import { some } from '../words.js';

const MERGES_BETWEEN_AUDITS = 3;
const UNITS_THAT_MAKE_DRIFT_RECUR = 2;

/** `unresolved` holds the unit's dependencies that match no row. */
const DRIFT_KINDS: [string, (unit: JudgedUnit, unresolved: readonly string[]) => boolean][] = [
  ['unknown status word', ({ facts }) => facts.source.row.unknownStatus],
  ['missing folder', ({ inFlight, facts }) => inFlight && facts.documents?.folderExists === false],
  ['unresolved dependency', (_, unresolved) => unresolved.length > 0],
  ['done with unmerged dependencies', ({ status, edges }) => status === 'done' && edges.unmetUnits.length > 0],
  ['unreadable findings row', ({ facts }) => (facts.documents?.findings?.ledger.diagnostics.length ?? 0) > 0],
];

function mergeReason(pulls: readonly Pull[], lastReport: string | null): string | null {
  const isRecent = ({ mergedAt }: Pull) =>
    lastReport === null || (mergedAt !== null && mergedAt.slice(0, 10) > lastReport);
  const merges = pulls.filter(
    (pull) => pull.state === 'merged' && isUnitBranchName(pull.headRef ?? '') && isRecent(pull),
  ).length;
  if (merges < MERGES_BETWEEN_AUDITS) return null;
  return `at least ${merges} units merged ${lastReport === null ? 'with no ship report or product audit yet' : `since the report of ${lastReport}`}`;
}

function driftReasons(units: readonly JudgedUnit[], unresolved: readonly string[][]): string[] {
  return DRIFT_KINDS.flatMap(([kind, drifts]) => {
    const ids = units.filter((unit, index) => drifts(unit, unresolved[index] ?? [])).map(({ id }) => id);
    return ids.length < UNITS_THAT_MAKE_DRIFT_RECUR
      ? []
      : `the same drift (${kind}) in ${ids.length} units: ${some(ids)}`;
  });
}

/** A count, with no exception clause. */
export function productAudit(
  { forge, lastReport }: Facts,
  units: readonly JudgedUnit[],
  unresolved: readonly string[][],
): Envelope['recommendations'] {
  const reasons = [
    forge.kind === 'read' ? mergeReason(forge.snapshot.pulls, lastReport) : null,
    ...driftReasons(units, unresolved),
  ].filter(present);
  return { product_audit: reasons.length > 0, reason: reasons.join('; ') || null };
}
