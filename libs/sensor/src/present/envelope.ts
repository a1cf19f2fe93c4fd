import type { Envelope, FixNowFinding } from '@workflow-status/envelope-schema';
import type { Assessment, Unit } from '../assessment.js';
import { unique } from '../collections.js';
import { findingTier } from '../decide/open-findings.js';
import { tierOf } from '../dialects.js';
import { checkedOutFields } from './checked-out.js';
import { compactRoute, isHistory } from './compact.js';
import { detailOf, isBlocked } from './detail.js';
import { summarise } from './summary.js';

function fixNow({ findings, facts }: Unit, compact: boolean): FixNowFinding[] {
  return findings.open.flatMap(({ finding }) => {
    const { id, file, axis, severity } = finding;
    if (severity === null) return [];
    const route = compact ? compactRoute(finding.route, facts.documents?.findings?.inSpec ?? false) : finding.route;
    return { id, file, axis, severity, class: finding.class, route, suggested_tier: findingTier(finding) };
  });
}

/** The blocked units and all that they wait for. */
function dependenciesOf({ units, order }: Assessment): Envelope['dependencies'] {
  const blocked = units.filter(isBlocked);
  const involved = new Set<Unit | undefined>(blocked);
  for (const unit of involved) for (const index of unit?.edges.unmetUnits ?? []) involved.add(units[index]);
  return {
    unmet: unique(blocked.flatMap(({ edges }) => edges.unmet)),
    build_order: order.filter((unit) => involved.has(unit)).map(({ id }) => id),
  };
}

export function toEnvelope(assessment: Assessment, compact: boolean): Envelope {
  const { state, units, next, recovery } = assessment;
  return {
    skill: 'workflow-status',
    state,
    summary: summarise(assessment),
    ...checkedOutFields(assessment),
    findings: {
      fix_now: units.flatMap((unit) => fixNow(unit, compact)),
      // A sensor files nothing and records nothing.
      issues_filed: [],
      untriaged: units.reduce((sum, { findings }) => sum + findings.untriaged, 0),
      decisions_recorded: 0,
    },
    blockers: assessment.blockers,
    dependencies: dependenciesOf(assessment),
    recommendations: assessment.productAudit,
    needs_input: state === 'NEEDS_INPUT' ? recovery.needsInput : null,
    next: {
      recommended: next.command,
      alternatives: next.alternatives,
      tier: tierOf(next.command),
      reason: next.reason,
      candidate_count: next.candidateCount,
      suggested: next.suggested,
      ...(typeof next.continuation === 'object' && { continuation: next.continuation }),
    },
    detail: detailOf(assessment, compact ? units.filter((unit) => !isHistory(unit)) : units),
  };
}
