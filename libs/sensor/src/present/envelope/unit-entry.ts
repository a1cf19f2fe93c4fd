import type { UnitEntry } from '@workflow-status/envelope-schema';
import type { AssessedUnit } from '../../model/assessment.js';
import { reviewDetailsOf } from '../../model/reviews.js';
import type { MergeState, UnitFacts } from '../../model/unit-facts.js';
import { countTasks, phasesOf } from '../../model/unit.js';

const PROOFS: Partial<Record<MergeState, UnitEntry['merged']>> = { merged: 'forge', 'merged-by-row': 'row' };

/** The phases of a merged unit are history. */
export const openPhases = (facts: UnitFacts | undefined): ReturnType<typeof phasesOf> =>
  phasesOf(facts && !facts.merged ? facts.unit : { tasks: [] });

export function unitEntry({ id, facts, dependencies, verdict }: AssessedUnit): UnitEntry {
  const { unit, status, merge, merged, pr } = facts;
  const { entry } = reviewDetailsOf(facts);
  const branch = facts.branch ?? (merged ? facts.branches[0] : null);
  const phases = openPhases(facts);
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
    deps_unmet: dependencies.unmet,
    next: verdict.command?.text ?? null,
    phase: { current: phases.current?.id ?? null, total: phases.all.length || null },
    pr: pr && { number: pr.number, url: pr.url },
    review_pending: entry.review_pending,
    audit_pending: entry.audit_pending,
    merge_ready: verdict.mergeReady,
    review: entry.review,
    closure: entry.closure,
    issues_born: entry.issues_born,
    standing: verdict.standing,
    action: verdict.action?.verb ?? null,
    tasks: tasks.total > 0 ? tasks : null,
    last_commit_at: branch?.date ?? null,
  };
}
