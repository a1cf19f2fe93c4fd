import type { Continuation, ContinuationRefusal, Envelope, FixNowFinding } from '@workflow-status/envelope-schema';
import { isBlocked } from '../../decide/unit/standing.js';
import { refreshContinuation } from '../../dialects/ask-again.js';
import type { AssessedUnit, Assessment, Conclusion } from '../../model/assessment.js';
import { pick, unique } from '../../util/collections.js';
import { checkedOutFields } from './checked-out.js';
import { detailOf } from './detail.js';
import { summarise } from './summary.js';

/** `--compact` cuts a finding's route from this length on. */
const LONG_ROUTE = 80;

function fixNow(unit: AssessedUnit, compact: boolean): FixNowFinding[] {
  return unit.details().findings.flatMap(({ ledger, ...finding }) => {
    const { severity, route } = finding;
    const cut = compact && route.length >= LONG_ROUTE;
    const shown = cut ? `...(${route.length} char evidence, see the unit ${ledger})` : route;
    return severity === null ? [] : { ...finding, severity, route: shown };
  });
}

/** The blocked units and all that they wait for. */
function dependenciesOf({ units, order }: Assessment): Envelope['dependencies'] {
  const blocked = units.filter(isBlocked);
  const involved = new Set(blocked);
  for (const unit of involved) for (const other of pick(units, unit.edges.unmetUnits)) involved.add(other);
  return {
    unmet: unique(blocked.flatMap(({ edges }) => edges.unmet)),
    build_order: order.filter((unit) => involved.has(unit)).map(({ id }) => id),
  };
}

/** The recommended command in a form that a driver can check, or why there is none. */
function continuationOf({ facts }: Assessment, { next, command }: Conclusion): Continuation | ContinuationRefusal {
  if (next.reason === 'idle') return 'no-decision-available';
  if (facts.forge.kind === 'failed') return 'sensor-degraded';
  if (!next.action) return refreshContinuation(command);
  return facts.dialect.process?.continuation(next.action, command, next.unit?.unit ?? null) ?? 'no-decision-available';
}

export function toEnvelope(assessment: Assessment, conclusion: Conclusion, compact: boolean): Envelope {
  const { state, units, recovery } = assessment;
  const { next, command } = conclusion;
  const continuation = continuationOf(assessment, conclusion);
  return {
    skill: 'workflow-status',
    state,
    summary: summarise(assessment, next),
    ...checkedOutFields(assessment),
    findings: {
      fix_now: units.flatMap((unit) => fixNow(unit, compact)),
      // A sensor files nothing and records nothing.
      issues_filed: [],
      untriaged: units.reduce((sum, unit) => sum + unit.details().untriaged, 0),
      decisions_recorded: 0,
    },
    blockers: assessment.blockers,
    dependencies: dependenciesOf(assessment),
    recommendations: conclusion.recommendations,
    needs_input: state === 'NEEDS_INPUT' ? recovery.needsInput : null,
    next: {
      recommended: command.text,
      alternatives: conclusion.alternatives,
      tier: command.tier,
      reason: next.reason,
      candidate_count: next.candidateCount,
      suggested: units.flatMap((unit) => unit.details().suggestions),
      ...(typeof continuation === 'object' && { continuation }),
    },
    detail: detailOf(assessment, conclusion, {
      // Only the forge's word is proof enough to leave a unit out.
      listed: compact ? units.filter(({ merge }) => merge !== 'merged') : units,
      refusal: typeof continuation === 'string' ? continuation : null,
    }),
  };
}
