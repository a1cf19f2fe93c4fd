import type { BlockedUnit, Detail } from '@workflow-status/envelope-schema';
import { analyseGraph } from '@workflow-status/roadmap-parser';
import { checkedOutUnit, unitAt, type AssessedUnit, type Assessment } from '../../model/assessment.js';
import { reviewDetailsOf } from '../../model/reviews.js';
import { pick } from '../../util/collections.js';
import { allNotes, readsOnlyRoot } from '../run.js';
import { interruptibility } from './checked-out.js';
import { unitEntry } from './unit-entry.js';

const OLDEST_ISSUES_LISTED = 5;
const BUILD_ORDER_LIMIT = 50;

const NO_SETUP = { repository_state: { status: 'missing', snapshot_id: null, source_revision: null } } as const;

/** Each blocked unit with its unmerged ancestors in dependency order. Only the envelope lists these, and they are long. */
function blockedUnits({ units, positions }: Assessment): Detail['blocked_units'] {
  const graph = analyseGraph(
    units.map(({ dependencies }) => dependencies.needs.flatMap((ref) => positions[ref] ?? [])),
    units.map(({ dependencies }) => dependencies.meetsOthers),
  );
  const entries = units.flatMap(({ id, dependencies: { blocked, unmet } }, index): [string, BlockedUnit][] => {
    if (!blocked) return [];
    const { nodes, truncated } = graph.buildOrder(index, BUILD_ORDER_LIMIT);
    const order = pick(units, nodes).map((unit) => unit.id);
    return [[id, { unmet, build_order: order, ...(truncated && { build_order_truncated: true }) }]];
  });
  return Object.fromEntries(entries);
}

/** @param listed The units that get an entry. */
export function detailOf(assessment: Assessment, listed: readonly AssessedUnit[]): Detail {
  const { facts, units, issues, recovery, queue } = assessment;
  const { work, continuation } = assessment.recommendation;
  const [plan] = facts.plans;
  const entries = (kind: string) => listed.filter((unit) => unit.facts.unit.kind === kind).map(unitEntry);
  return {
    dialect: plan.dialect,
    ...(!readsOnlyRoot(facts) && {
      plans: facts.plans.map(({ name, folder, dialect, units: own, problem }) => ({
        name,
        folder,
        dialect,
        units: own.length,
        problem: problem?.message ?? null,
      })),
    }),
    ...(plan.setup?.detail ?? NO_SETUP),
    next_unit: work?.ref ? { id: unitAt(assessment, work.ref).id, branch: work.on?.name ?? null } : null,
    ...(work && !readsOnlyRoot(facts) && { next_cwd: work.place.cwd }),
    ...(typeof continuation === 'string' && { continuation_refusal: continuation }),
    design_candidates: units.flatMap(({ id, verdict: { standing, command } }) =>
      standing === 'needs-design' && command ? { id, status: 'idea' as const, next: command.text } : [],
    ),
    pre_execution: units.flatMap(({ receipt }) => receipt ?? []),
    review_loop_cycles: checkedOutUnit(assessment)?.facts.reviews?.details.reviewCycles ?? { spec: 0, plan: 0 },
    features: entries('feature'),
    fixes: entries('fix'),
    startable_now: units.filter(({ verdict }) => verdict.offered === 'startable').map(({ id }) => id),
    blocked_units: blockedUnits(assessment),
    open_prs: assessment.openPulls,
    pending_triage: [
      ...units.flatMap((unit) => reviewDetailsOf(unit.facts).pendingTriage),
      ...(issues?.postponed ?? []),
    ],
    untriaged_issues: {
      count: issues?.untriaged.length ?? null,
      oldest_open: issues?.untriaged.slice(0, OLDEST_ISSUES_LISTED) ?? null,
    },
    workflow_observations: allNotes(assessment).map(({ text }) => text),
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
    busy: queue.busy.map(({ unit, branch, why }) => ({ unit, branch, why })),
    ...(facts.reviewKit && { review_kit: facts.reviewKit }),
    degradations: assessment.degradations,
    diagnostics: assessment.diagnostics.map(({ item }) => item),
  };
}
