// Whether a product audit is due: a count, with no exception clause.
import type { Pull } from '@workflow-status/forge-client';
import { analyseGraph } from '@workflow-status/roadmap-parser';
import { pullsOf } from '../../model/facts.js';
import { envelopeNote } from '../../model/notes.js';
import type { Overview, OverviewRequest } from '../../model/reviews.js';
import type { UnitState } from '../../model/unit-facts.js';
import { present } from '../../util/collections.js';
import { formatList } from '../../util/words.js';
import { readAuditMarkers } from './audit-markers.js';
import { PRODUCT_AUDIT, SKILLS } from './commands.js';
import { kindOfBranch } from './layout.js';
import { stallNote } from './stall.js';
import type { Own } from './unit.js';

const MERGES_BETWEEN_AUDITS = 3;
const UNITS_THAT_MAKE_DRIFT_RECUR = 2;

/** A wire string that explains two fields which are always null. */
const ADVERSARIAL_NOTE = envelopeNote('adversarial mode unverifiable — no persisted marker, see #76');

/** A unit, with whether one of its dependencies leads nowhere, and whether one is unmerged. */
type LinkedState = UnitState<Own> & { hasUnknown: boolean; hasUnmet: boolean };

const DRIFT_KINDS: [string, (unit: LinkedState) => boolean][] = [
  ['unknown status word', ({ unit }) => unit.own.row.unknownStatus],
  ['missing folder', ({ inFlight, unit }) => inFlight && unit.own.documents?.folderExists === false],
  ['unresolved dependency', ({ hasUnknown }) => hasUnknown],
  ['done with unmerged dependencies', ({ status, hasUnmet }) => status === 'done' && hasUnmet],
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

function driftReasons({ units: states, links }: OverviewRequest<Own>): string[] {
  const graph = analyseGraph(
    links.map(({ needs }) => needs),
    states.map(({ merged }) => merged),
  );
  const units = states.map((state, index) => ({
    ...state,
    hasUnknown: Boolean(links[index]?.unknown.length),
    hasUnmet: graph.unmet(index).length > 0,
  }));
  return DRIFT_KINDS.flatMap(([kind, drifts]) => {
    const ids = units.filter(drifts).map(({ id }) => id);
    return ids.length < UNITS_THAT_MAKE_DRIFT_RECUR
      ? []
      : `the same drift (${kind}) in ${ids.length} units: ${formatList(ids)}`;
  });
}

export function overview(request: OverviewRequest<Own>): Overview {
  const { units, forge, setup, hint } = request;
  const merges = forge.kind === 'read' ? mergeReason(forge.snapshot.pulls, setup?.mergesSince ?? null) : null;
  const reasons = [merges, ...driftReasons(request)].filter(present);
  return {
    recommendations: { product_audit: reasons.length > 0, reason: reasons.join('; ') || null },
    due: reasons.length > 0 ? PRODUCT_AUDIT : null,
    audits: pullsOf(forge)
      .filter(({ state }) => state === 'open')
      .map((pull) => ({ pr: pull.number, passed: readAuditMarkers(pull).mergeReady })),
    refreshAfter: [SKILLS.lane],
    stall: hint && stallNote(hint, units),
    notes: units.some(({ merged, status }) => !merged && status !== 'idea') ? [ADVERSARIAL_NOTE] : [],
  };
}
