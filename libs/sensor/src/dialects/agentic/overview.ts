// Whether a product audit is due: a count, with no exception clause.
import type { Pull } from '@workflow-status/forge-client';
import { pullsOf } from '../../model/facts.js';
import { envelopeNote } from '../../model/notes.js';
import type { Overview, OverviewRequest } from '../../model/reviews.js';
import type { UnitState } from '../../model/unit-facts.js';
import { groupBy, present } from '../../util/collections.js';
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

/** A unit, with whether one of its dependencies leads nowhere, and whether it is done while one is unmerged. */
type LinkedState = UnitState<Own> & { hasUnknown: boolean; isEarly: boolean };

const DRIFT_KINDS: [string, (unit: LinkedState) => boolean][] = [
  ['unknown status word', ({ unit }) => unit.own.row.unknownStatus],
  ['missing folder', ({ inFlight, unit }) => inFlight && unit.own.documents?.folderExists === false],
  ['unresolved dependency', ({ hasUnknown }) => hasUnknown],
  ['done with unmerged dependencies', ({ isEarly }) => isEarly],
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

/** The indexes of the units that depend on an unmerged one, directly or not. */
function behindUnmerged({ units, links }: OverviewRequest<Own>): Set<number> {
  const edges = links.flatMap(({ needs }, index) => needs.map((need) => ({ need, index })));
  const behind = groupBy(edges, ({ need }) => need);
  const found = new Set(edges.filter(({ need }) => !units[need]?.merged).map(({ index }) => index));
  for (const need of found) for (const { index } of behind.get(need) ?? []) found.add(index);
  return found;
}

function driftReasons(request: OverviewRequest<Own>): string[] {
  const { units: states, links } = request;
  const waiting = behindUnmerged(request);
  const units = states.map((state, index) => ({
    hasUnknown: Boolean(links[index]?.unknown.length),
    isEarly: state.status === 'done' && waiting.has(index),
    ...state,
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
