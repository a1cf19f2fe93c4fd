import type { PreExecution, UnitEntry } from '@workflow-status/envelope-schema';
import type { Unit } from '../assessment.js';
import { changedLines } from '../decide/checkpoint-triggers.js';
import { DIALECTS } from '../dialects.js';
import type { Facts } from '../facts.js';

const PROOFS: Partial<Record<Unit['facts']['merge'], UnitEntry['merged']>> = {
  merged: 'forge',
  'merged-by-row': 'row',
};

export function issueOf({
  facts: {
    source: { row },
  },
}: Unit): number | null {
  return row.kind === 'fix' ? row.number : (row.issues[0] ?? null);
}

export const auditPending = ({ audit }: Unit): boolean | null => (audit.mergeReady === null ? null : !audit.mergeReady);

function reviewOf({ merged, status, review, facts: { subject, documents, history } }: Unit): UnitEntry['review'] {
  const diff = history?.unreviewedDiff;
  return {
    last_checkpoint_sha: subject.kind === 'feature' ? (documents?.phases.lastReviewed ?? null) : null,
    unreviewed_diff: { lines: diff ? changedLines(diff) : null, files: diff?.length ?? null },
    terminal_done: merged ? null : status === 'done' && review.pending === false,
    // Nothing records whether a review was adversarial.
    adversarial: { ran: null, n: null },
  };
}

function closureOf({ merged, facts: { subject, documents } }: Unit): UnitEntry['closure']['state'] {
  if (merged) return null;
  return subject.kind === 'fix' ? 'n/a' : (documents?.closure ?? null);
}

export function unitEntry(unit: Unit): UnitEntry {
  const { id, status, edges, step, review, audit, issuesBorn } = unit;
  const { source, shelved, branch, merge, pr, documents } = unit.facts;
  return {
    id,
    slug: source.row.slug,
    issue: issueOf(unit),
    status,
    shelved,
    branch,
    merged: PROOFS[merge] ?? null,
    deps: source.row.deps.map(({ text }) => text),
    deps_unmet: edges.unmet,
    next: step.command,
    phase: { current: documents?.phases.current?.id ?? null, total: documents?.phases.phases.length || null },
    pr: pr && { number: pr.number, url: pr.url },
    review_pending: review.pending,
    audit_pending: auditPending(unit),
    merge_ready: audit.mergeReady,
    review: reviewOf(unit),
    closure: { state: closureOf(unit) },
    issues_born: issuesBorn,
  };
}

const prefixed = (digest: string | null) => (digest === null ? null : `sha256:${digest}`);

/** In staged, one row for each unit whose receipt was sensed. In lane, a fixed row for each that may go on. */
export function preExecution(
  { id, status, edges, step, facts: { documents, receipt, subject } }: Unit,
  { dialect }: Facts,
): PreExecution[] {
  if (!documents || status === 'idea') return [];
  const unitDir = documents.dir;
  if (receipt) {
    const { stage, label, verdict, boundDigest, observedDigest, reason } = receipt;
    const digests = { boundDigest: prefixed(boundDigest), observedDigest: prefixed(observedDigest) };
    return [
      {
        unit: id,
        unitDir,
        stage,
        label,
        verdict: verdict?.toUpperCase() ?? null,
        ...digests,
        recommended: step.command,
        reason,
      },
    ];
  }
  if (DIALECTS[dialect].receipts || edges.unmet.length > 0) return [];
  const recommended = DIALECTS[dialect].start(subject);
  const reason = 'unit-doc currency is checked per step by unit-lane/execute-phase';
  return [
    {
      unit: id,
      unitDir,
      stage: 'lane',
      label: 'current',
      verdict: 'READY',
      boundDigest: null,
      observedDigest: null,
      recommended,
      reason,
    },
  ];
}
