import type { BlockedUnit, ContinuationRefusal, Detail } from '@workflow-status/envelope-schema';
import { openPulls } from '../../decide/unit/open-pulls.js';
import { isBlocked } from '../../decide/unit/standing.js';
import type { AssessedUnit, Assessment, Conclusion } from '../../model/assessment.js';
import { interruptibility } from './checked-out.js';
import { unitEntry } from './unit-entry.js';

const OLDEST_ISSUES_LISTED = 5;

const NO_SETUP = { repository_state: { status: 'missing', snapshot_id: null, source_revision: null } } as const;

function blockedUnit(unit: AssessedUnit, assessment: Assessment): BlockedUnit {
  const { ids, truncated } = assessment.buildOrder(unit);
  const { unmet } = unit.edges;
  return truncated ? { unmet, build_order: ids, build_order_truncated: true } : { unmet, build_order: ids };
}

export interface DetailChoices {
  /** The units that get an entry. */
  listed: readonly AssessedUnit[];
  refusal: ContinuationRefusal | null;
}

export function detailOf(assessment: Assessment, conclusion: Conclusion, { listed, refusal }: DetailChoices): Detail {
  const { facts, units, checkedOut, issues, recovery } = assessment;
  const { next } = conclusion;
  const entries = (kind: string) => listed.filter(({ unit }) => unit.kind === kind).map(unitEntry);
  return {
    dialect: facts.dialect.name,
    ...(facts.setup?.detail ?? NO_SETUP),
    next_unit: next.unit && { id: next.unit.id, branch: next.branch?.name ?? null },
    ...(refusal && { continuation_refusal: refusal }),
    design_candidates: units.flatMap(({ id, turn, command }) =>
      turn === 'idea' && command ? { id, status: 'idea' as const, next: command.text } : [],
    ),
    pre_execution: units.flatMap((unit) => unit.details().receipt ?? []),
    review_loop_cycles: checkedOut?.details().reviewCycles ?? { spec: 0, plan: 0 },
    features: entries('feature'),
    fixes: entries('fix'),
    startable_now: units.filter(({ turn }) => turn === 'startable').map(({ id }) => id),
    blocked_units: Object.fromEntries(units.filter(isBlocked).map((unit) => [unit.id, blockedUnit(unit, assessment)])),
    open_prs: openPulls(assessment),
    pending_triage: [...units.flatMap((unit) => unit.details().pendingTriage), ...(issues?.postponed ?? [])],
    untriaged_issues: {
      count: issues?.untriaged.length ?? null,
      oldest_open: issues?.untriaged.slice(0, OLDEST_ISSUES_LISTED) ?? null,
    },
    workflow_observations: conclusion.notes.map(({ text }) => text),
    urgent: { issues: issues?.urgent ?? null, interruptibility: interruptibility(assessment) },
    crash_recovery: {
      verdict: recovery.verdict,
      branches: recovery.rows.map(({ branch, evidence, verdict, resume }) => ({
        branch,
        evidence,
        verdict,
        resume_command: resume?.command.text ?? null,
      })),
    },
    busy: assessment.busy.map(({ unit, branch, why }) => ({ unit, branch, why })),
    ...(facts.reviewKit && { review_kit: facts.reviewKit }),
    degradations: conclusion.degradations,
    diagnostics: assessment.diagnostics,
  };
}
