import type { UnitEntry } from '@workflow-status/envelope-schema';
import type { AssessedUnit, MergeState } from '../../model/assessment.js';
import { countTasks, phasesOf } from '../../model/unit.js';

const PROOFS: Partial<Record<MergeState, UnitEntry['merged']>> = { merged: 'forge', 'merged-by-row': 'row' };

/** The phases of a merged unit are history. */
export const openPhases = (unit: AssessedUnit | null): ReturnType<typeof phasesOf> =>
  phasesOf(unit && !unit.merged ? unit.unit : { tasks: [] });

export function unitEntry(assessed: AssessedUnit): UnitEntry {
  const { id, unit, status, merge, merged, edges, command, action, pr, mergeReady, standing, facts } = assessed;
  const { entry } = assessed.details();
  const branch = facts.branch ?? (merged ? facts.branches[0] : null);
  const phases = openPhases(assessed);
  const tasks = countTasks(unit);
  return {
    id,
    slug: unit.slug,
    issue: unit.issues?.[0] ?? null,
    status,
    shelved: unit.shelved,
    branch: branch?.name ?? null,
    merged: PROOFS[merge] ?? null,
    deps: [...unit.dependsOn],
    deps_unmet: edges.unmet,
    next: command?.text ?? null,
    phase: { current: phases.current?.id ?? null, total: phases.all.length || null },
    pr: pr && { number: pr.number, url: pr.url },
    review_pending: entry.review_pending,
    audit_pending: entry.audit_pending,
    merge_ready: mergeReady,
    review: entry.review,
    closure: entry.closure,
    issues_born: entry.issues_born,
    standing,
    action: action?.verb ?? null,
    tasks: tasks.total > 0 ? tasks : null,
    last_commit_at: branch?.date ?? null,
  };
}
