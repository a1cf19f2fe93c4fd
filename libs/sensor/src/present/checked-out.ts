import type { Detail, Envelope } from '@workflow-status/envelope-schema';
import type { Assessment, Unit } from '../assessment.js';
import { auditPending, issueOf } from './unit-entry.js';

function pullOf(unit: Unit | null, forgeRead: boolean): Envelope['pr'] {
  const pr = unit?.facts.pr;
  const certainlyNone = !unit || (forgeRead && !pr);
  return {
    number: pr?.number ?? null,
    url: pr?.url ?? null,
    state: certainlyNone ? 'none' : (pr?.pull?.state ?? null),
    head_sha: pr?.pull?.headSha ?? null,
    merge_ready: unit?.audit.mergeReady ?? null,
    ci: pr?.pull?.ci ?? null,
  };
}

/** The top-level fields that describe the unit of the checked-out branch. */
export function checkedOutFields({
  checkedOut: unit,
  facts,
}: Assessment): Pick<Envelope, 'unit' | 'phase' | 'pr' | 'gates'> {
  const ledger = unit?.facts.documents?.phases;
  const phases = ledger?.current ? ledger : null;
  return {
    unit: {
      type: unit?.facts.source.row.kind ?? 'none',
      id: unit?.id ?? null,
      issue: unit && issueOf(unit),
      branch: facts.git.branch,
    },
    phase: {
      current: phases?.current?.id ?? null,
      total: phases?.phases.length ?? null,
      completed: phases?.completed ?? null,
    },
    pr: pullOf(unit, facts.forge.kind === 'read'),
    gates: {
      verification: unit?.review.verification ?? null,
      review_pending: unit?.review.pending ?? null,
      audit_pending: unit && auditPending(unit),
    },
  };
}

export function interruptibility({ checkedOut, facts }: Assessment): Detail['urgent']['interruptibility'] {
  const phase = checkedOut?.facts.documents?.phases.current;
  const [checkout] = facts.git.sites;
  return {
    unit: checkedOut?.id ?? null,
    phase: phase?.id ?? null,
    dirty: checkout ? checkout.dirty.length > 0 : null,
    tasks_from_boundary: phase ? phase.tasks - phase.ticked : null,
  };
}
