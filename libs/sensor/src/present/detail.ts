import type { BlockedUnit, Detail, OpenPr } from '@workflow-status/envelope-schema';
import { sanitize } from '@workflow-status/roadmap-parser';
import type { Assessment, Unit } from '../assessment.js';
import { readAuditMarkers } from '../decide/audit-markers.js';
import { interruptibility } from './checked-out.js';
import { preExecution, unitEntry } from './unit-entry.js';

const OLDEST_ISSUES_LISTED = 5;

export const isBlocked = ({ merged, status, edges }: Unit): boolean =>
  !merged && status !== 'idea' && edges.unmet.length > 0;

function blockedUnit({ edges: { unmet, buildOrder, buildOrderTruncated } }: Unit): BlockedUnit {
  return buildOrderTruncated
    ? { unmet, build_order: buildOrder, build_order_truncated: true }
    : { unmet, build_order: buildOrder };
}

function openPrs({ facts: { forge }, units }: Assessment): OpenPr[] | null {
  if (forge.kind !== 'read') return null;
  const owners = new Map(
    units.toReversed().flatMap(({ id, facts }) => facts.pulls.map((number) => [number, id] as const)),
  );
  return forge.snapshot.pulls
    .filter(({ state }) => state === 'open')
    .map((pull) => ({
      number: pull.number,
      unit: owners.get(pull.number) ?? null,
      ci: pull.ci,
      merge_ready: readAuditMarkers(pull).mergeReady,
    }));
}

function awaitingDestination({ status, facts: { documents } }: Unit): Detail['pending_triage'] {
  if (!documents || status === 'idea') return [];
  const { findings, unlinkedIssues } = documents;
  const postponed = findings?.ledger.findings.filter((finding) => finding.postponed && !finding.linksIssue) ?? [];
  return [
    ...unlinkedIssues,
    ...postponed.map(({ id, route }) => ({ source: findings?.file ?? '', title: sanitize(`${id}: ${route}`) })),
  ];
}

export function detailOf(assessment: Assessment, listed: readonly Unit[]): Detail {
  const { facts, units, checkedOut, next, issues, recovery, blockers } = assessment;
  const { ledger } = facts.stateLedger;
  const entries = (kind: string) => listed.filter((unit) => unit.facts.source.row.kind === kind).map(unitEntry);
  const onlyNotice = !ledger && !blockers.some(({ id, scope }) => scope === 'run' && id === 'repository-state');
  return {
    dialect: facts.dialect,
    repository_state: {
      status: ledger?.status ?? 'missing',
      snapshot_id: ledger?.snapshotId ?? null,
      source_revision: ledger?.sourceRevision ?? null,
    },
    ...(onlyNotice && { substrate_notice: { id: 'repository-state', state: 'missing', blocking: false } as const }),
    next_unit: next.unit && { id: next.unit.id, branch: next.branch ?? next.unit.facts.branch },
    ...(typeof next.continuation === 'string' && { continuation_refusal: next.continuation }),
    design_candidates: units.flatMap(({ id, needsDesign, step }) =>
      needsDesign && step.command ? { id, status: 'idea' as const, next: step.command } : [],
    ),
    pre_execution: units.flatMap((unit) => preExecution(unit, facts)),
    review_loop_cycles: checkedOut?.facts.documents?.reviewCycles ?? { spec: 0, plan: 0 },
    features: entries('feature'),
    fixes: entries('fix'),
    startable_now: units.filter(({ startable }) => startable).map(({ id }) => id),
    blocked_units: Object.fromEntries(units.filter(isBlocked).map((unit) => [unit.id, blockedUnit(unit)])),
    open_prs: openPrs(assessment),
    pending_triage: [...units.flatMap(awaitingDestination), ...(issues?.postponed ?? [])],
    untriaged_issues: {
      count: issues?.untriaged.length ?? null,
      oldest_open: issues?.untriaged.slice(0, OLDEST_ISSUES_LISTED) ?? null,
    },
    workflow_observations: assessment.observations,
    urgent: { issues: issues?.urgent ?? null, interruptibility: interruptibility(assessment) },
    crash_recovery: {
      verdict: recovery.verdict,
      branches: recovery.rows.map(({ branch, evidence, verdict, resumeCommand }) => ({
        branch,
        evidence,
        verdict,
        resume_command: resumeCommand,
      })),
    },
    ...(facts.reviewKit && { review_kit: facts.reviewKit }),
    degradations: assessment.degradations,
    diagnostics: assessment.diagnostics,
  };
}
