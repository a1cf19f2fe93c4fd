import type { Detail, Envelope } from '@workflow-status/envelope-schema';
import { checkedOutUnit, type AssessedUnit, type Assessment } from '../../model/assessment.js';
import { checkoutOf } from '../run.js';
import { openPhases } from './unit-entry.js';

function pullOf(unit: AssessedUnit | null): Envelope['pr'] {
  const pr = unit?.facts.pr;
  return {
    number: pr?.number ?? null,
    url: pr?.url ?? null,
    state: !unit || unit.facts.lacksPull ? 'none' : (pr?.pull?.state ?? null),
    head_sha: pr?.pull?.headSha ?? null,
    merge_ready: unit?.verdict.mergeReady ?? null,
    ci: pr?.pull?.ci ?? null,
  };
}

/** The top-level fields that describe the unit of the checked-out branch. */
export function checkedOutFields(assessment: Assessment): Pick<Envelope, 'unit' | 'phase' | 'pr' | 'gates'> {
  const unit = checkedOutUnit(assessment);
  const { all, current } = openPhases(unit?.facts);
  const details = unit?.facts.reviews?.details;
  return {
    unit: {
      type: unit?.facts.unit.kind ?? 'none',
      id: unit?.id ?? null,
      issue: unit?.facts.unit.issues?.[0] ?? null,
      branch: checkoutOf(assessment)?.name ?? null,
    },
    phase: {
      current: current?.id ?? null,
      total: current && all.length,
      completed: current && all.filter(({ closed }) => closed).length,
    },
    pr: pullOf(unit),
    gates: {
      verification: details?.verification ?? null,
      review_pending: details?.entry.review_pending ?? null,
      audit_pending: details?.entry.audit_pending ?? null,
    },
  };
}

export function interruptibility(assessment: Assessment): Detail['urgent']['interruptibility'] {
  const unit = checkedOutUnit(assessment);
  const phase = openPhases(unit?.facts).current;
  const dirty = checkoutOf(assessment)?.worktree?.dirty;
  return {
    unit: unit?.id ?? null,
    phase: phase?.id ?? null,
    dirty: dirty ? dirty.length > 0 : null,
    tasks_from_boundary: phase && phase.total - phase.done,
  };
}
