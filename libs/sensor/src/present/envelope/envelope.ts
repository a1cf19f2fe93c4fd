import type { Envelope, FixNowFinding } from '@workflow-status/envelope-schema';
import { unitAt, type Assessment } from '../../model/assessment.js';
import { reviewDetailsOf, type ReviewDetails } from '../../model/reviews.js';
import { unique } from '../../util/collections.js';
import { checkedOutFields } from './checked-out.js';
import { detailOf } from './detail.js';
import { summarise } from './summary.js';

/** `--compact` cuts a finding's route from this length on. */
const LONG_ROUTE = 80;

function fixNow({ findings }: ReviewDetails, compact: boolean): FixNowFinding[] {
  return findings.flatMap(({ ledger, ...finding }) => {
    const { severity, route } = finding;
    const cut = compact && route.length >= LONG_ROUTE;
    const shown = cut ? `...(${route.length} char evidence, see the unit ${ledger})` : route;
    return severity === null ? [] : { ...finding, severity, route: shown };
  });
}

/** The blocked units and all that they wait for. */
function dependenciesOf(assessment: Assessment): Envelope['dependencies'] {
  const blocked = assessment.units.filter(({ dependencies }) => dependencies.blocked);
  const involved = new Set(blocked.map(({ ref }) => ref));
  for (const ref of involved) for (const other of unitAt(assessment, ref).dependencies.unmetUnits) involved.add(other);
  return {
    unmet: unique(blocked.flatMap(({ dependencies }) => dependencies.unmet)),
    build_order: assessment.order.filter((ref) => involved.has(ref)).map((ref) => unitAt(assessment, ref).id),
  };
}

export function toEnvelope(assessment: Assessment, compact: boolean): Envelope {
  const { facts, state, units, recovery } = assessment;
  const { command, alternatives, reason, candidateCount, continuation } = assessment.recommendation;
  const reviews = units.map((unit) => reviewDetailsOf(unit.facts));
  return {
    skill: 'workflow-status',
    state,
    summary: summarise(assessment),
    ...checkedOutFields(assessment),
    findings: {
      fix_now: reviews.flatMap((details) => fixNow(details, compact)),
      // A sensor files nothing and records nothing.
      issues_filed: [],
      untriaged: reviews.reduce((sum, { untriaged }) => sum + untriaged, 0),
      decisions_recorded: 0,
    },
    blockers: assessment.blockers,
    dependencies: dependenciesOf(assessment),
    recommendations: facts.plans.map(({ overview }) => overview?.recommendations).find((due) => due?.product_audit) ??
      facts.plans[0].overview?.recommendations ?? { product_audit: false, reason: null },
    needs_input: state === 'NEEDS_INPUT' ? recovery.needsInput : null,
    next: {
      recommended: command.text,
      alternatives,
      tier: command.tier,
      reason,
      candidate_count: candidateCount,
      suggested: reviews.flatMap(({ suggestions }) => suggestions),
      ...(typeof continuation === 'object' && { continuation }),
    },
    // Only the forge's word is proof enough to leave a unit out.
    detail: detailOf(assessment, compact ? units.filter((unit) => unit.facts.merge !== 'merged') : units),
  };
}
