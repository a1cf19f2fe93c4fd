// Whether a product audit is due: a count, with no exception clause.
import type { Pull } from '@workflow-status/forge-client';
import type { AssessedUnit, Note } from '../../model/assessment.js';
import type { Facts } from '../../model/facts.js';
import type { Overview } from '../../model/process.js';
import { present } from '../../util/collections.js';
import { some } from '../../util/words.js';
import { PRODUCT_AUDIT } from './commands.js';
import { kindOfBranch } from './layout.js';
import type { Own } from './unit.js';

const MERGES_BETWEEN_AUDITS = 3;
const UNITS_THAT_MAKE_DRIFT_RECUR = 2;

/** A wire string that explains two fields which are always null. */
const ADVERSARIAL_NOTE: Note = {
  text: 'adversarial mode unverifiable — no persisted marker, see #76',
  forDrivers: true,
};

const DRIFT_KINDS: [string, (unit: AssessedUnit<Own>) => boolean][] = [
  ['unknown status word', ({ unit }) => unit.own.row.unknownStatus],
  ['missing folder', ({ inFlight, unit }) => inFlight && unit.own.documents?.folderExists === false],
  ['unresolved dependency', ({ facts }) => facts.links.unknown.length > 0],
  ['done with unmerged dependencies', ({ status, edges }) => status === 'done' && edges.unmetUnits.length > 0],
  [
    'unreadable findings row',
    ({ merged, unit }) => !merged && (unit.own.documents?.findings?.ledger.diagnostics.length ?? 0) > 0,
  ],
];

function mergeReason(pulls: readonly Pull[], lastReport: string | null): string | null {
  const isRecent = ({ mergedAt }: Pull) =>
    lastReport === null || (mergedAt !== null && mergedAt.slice(0, 10) > lastReport);
  const merges = pulls.filter(
    (pull) => pull.state === 'merged' && kindOfBranch(pull.headRef ?? '') && isRecent(pull),
  ).length;
  if (merges < MERGES_BETWEEN_AUDITS) return null;
  return `at least ${merges} units merged ${lastReport === null ? 'with no ship report or product audit yet' : `since the report of ${lastReport}`}`;
}

function driftReasons(units: readonly AssessedUnit<Own>[]): string[] {
  return DRIFT_KINDS.flatMap(([kind, drifts]) => {
    const ids = units.filter(drifts).map(({ id }) => id);
    return ids.length < UNITS_THAT_MAKE_DRIFT_RECUR
      ? []
      : `the same drift (${kind}) in ${ids.length} units: ${some(ids)}`;
  });
}

export function overview(units: readonly AssessedUnit<Own>[], { forge, setup }: Facts): Overview {
  const merges = forge.kind === 'read' ? mergeReason(forge.snapshot.pulls, setup?.mergesSince ?? null) : null;
  const reasons = [merges, ...driftReasons(units)].filter(present);
  return {
    recommendations: { product_audit: reasons.length > 0, reason: reasons.join('; ') || null },
    due: reasons.length > 0 ? PRODUCT_AUDIT : null,
    notes: units.some(({ merged, status }) => !merged && status !== 'idea') ? [ADVERSARIAL_NOTE] : [],
  };
}
