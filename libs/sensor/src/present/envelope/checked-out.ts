import type { Detail, Envelope } from '@workflow-status/envelope-schema';
import type { AssessedUnit, Assessment } from '../../model/assessment.js';
import { openPhases } from './unit-entry.js';

function pullOf(unit: AssessedUnit | null): Envelope['pr'] {
  const pr = unit?.pr;
  return {
    number: pr?.number ?? null,
    url: pr?.url ?? null,
    state: !unit || unit.lacksPull ? 'none' : (pr?.pull?.state ?? null),
    head_sha: pr?.pull?.headSha ?? null,
    merge_ready: unit?.mergeReady ?? null,
    ci: pr?.pull?.ci ?? null,
  };
}

/** The top-level fields that describe the unit of the checked-out branch. */
export function checkedOutFields({
  checkedOut: unit,
  facts,
}: Assessment): Pick<Envelope, 'unit' | 'phase' | 'pr' | 'gates'> {
  const { all, current } = openPhases(unit);
  const details = unit?.details();
  return {
    unit: {
      type: unit?.unit.kind ?? 'none',
      id: unit?.id ?? null,
      issue: unit?.unit.issues?.[0] ?? null,
      branch: facts.git.branches[0]?.name ?? null,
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

export function interruptibility({ checkedOut, facts }: Assessment): Detail['urgent']['interruptibility'] {
  const phase = openPhases(checkedOut).current;
  const dirty = facts.git.branches[0]?.worktree?.dirty;
  return {
    unit: checkedOut?.id ?? null,
    phase: phase?.id ?? null,
    dirty: dirty ? dirty.length > 0 : null,
    tasks_from_boundary: phase && phase.total - phase.done,
  };
}
