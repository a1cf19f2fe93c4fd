// What the envelope and `explain` say of a unit's reviews.
import type { PreExecution, UnitEntry } from '@workflow-status/envelope-schema';
import { sanitize } from '@workflow-status/roadmap-parser';
import type { ForgeFacts } from '../../model/facts.js';
import type { Evidence, ReviewDetails } from '../../model/reviews.js';
import { changedLines } from './checkpoint-triggers.js';
import { subjectOf } from './commands.js';
import { issuesBorn } from './issues-born.js';
import { UNIT_FILES } from './layout.js';
import { notesOn } from './notes.js';
import { findingTier } from './open-findings.js';
import type { Signals } from './signals.js';
import { suggestionsFor } from './suggestions.js';

function entryOf(signals: Signals, forge: ForgeFacts): ReviewDetails['entry'] {
  const { state, row, documents, history, review, audit } = signals;
  const isFix = subjectOf(row).kind === 'fix';
  const diff = history?.unreviewedDiff;
  const closure: UnitEntry['closure']['state'] = isFix ? 'n/a' : (documents?.closure ?? null);
  return {
    review_pending: review.pending,
    audit_pending: audit.mergeReady === null ? null : !audit.mergeReady,
    review: {
      last_checkpoint_sha: isFix ? null : (documents?.phases.lastReviewed ?? null),
      unreviewed_diff: { lines: diff ? changedLines(diff) : null, files: diff?.length ?? null },
      terminal_done: state.merged ? null : state.status === 'done' && review.pending === false,
      // Nothing records whether a review was adversarial.
      adversarial: { ran: null, n: null },
    },
    closure: { state: state.merged ? null : closure },
    issues_born: issuesBorn(signals, forge),
  };
}

const prefixed = (digest: string | null) => (digest === null ? null : `sha256:${digest}`);

/** In staged, the receipt that was read. */
function receiptOf({ state, documents, receipt }: Signals): PreExecution | null {
  if (!documents || !receipt || state.status === 'idea') return null;
  const { stage, label, verdict, boundDigest, observedDigest, reason } = receipt;
  return {
    unit: state.id,
    unitDir: documents.dir,
    stage,
    label,
    verdict: verdict?.toUpperCase() ?? null,
    boundDigest: prefixed(boundDigest),
    observedDigest: prefixed(observedDigest),
    recommended: null,
    reason,
  };
}

/** The lane has no receipts, and lists a fixed row for a unit that may go on. */
function laneRow({ variant, state, documents, commandFor }: Signals): PreExecution | null {
  if (variant !== 'lane' || !documents || state.status === 'idea') return null;
  return {
    unit: state.id,
    unitDir: documents.dir,
    stage: 'lane',
    label: 'current',
    verdict: 'READY',
    boundDigest: null,
    observedDigest: null,
    recommended: commandFor('plan'),
    reason: 'unit-doc currency is checked per step by unit-lane/execute-phase',
  };
}

function awaitingDestination({ state, documents }: Signals): ReviewDetails['pendingTriage'] {
  if (!documents || state.status === 'idea') return [];
  const { findings, unlinkedIssues } = documents;
  const postponed = findings?.ledger.findings.filter((finding) => finding.postponed && !finding.linksIssue) ?? [];
  return [
    ...unlinkedIssues,
    ...postponed.map(({ id, route }) => ({ source: findings?.file ?? '', title: sanitize(`${id}: ${route}`) })),
  ];
}

function receiptEvidence({ state, documents, receipt, gated }: Signals): Evidence[] {
  if (!documents || !receipt) return [];
  const { stage, label, reason, ticksOnly } = receipt;
  const detail = ticksOnly && !gated ? ', but only by ticked tasks' : reason === null ? '' : `: ${reason}`;
  const source = { file: `${documents.dir}/${UNIT_FILES.progress}`, branch: state.origins.tasks.branch };
  return [{ text: `its ${stage} receipt is ${label}${detail}`, source }];
}

function evidenceOf(signals: Signals): ReviewDetails['evidence'] {
  const { state, documents, history, findings, review, audit } = signals;
  const { origins, branch } = state;
  const atPull = { pr: state.pr?.number, url: state.pr?.url, commit: state.pr?.pull?.headSha };
  const covered = review.outdated ? 'commits follow its review' : 'a review covers its work';
  const reviewed = history && state.status === 'done' && review.pending !== null;
  return {
    receipt: receiptEvidence(signals),
    findings: findings.open.map(({ finding, route }) => ({
      text: `finding ${finding.id} is open (${finding.severity ?? 'unknown severity'}, route: ${route})`,
      source: { file: documents?.findings?.file, line: finding.line, branch: origins.tasks.branch },
    })),
    review: reviewed
      ? [
          {
            text: review.pending ? 'no current review covers its work' : covered,
            source: { branch: branch?.name, commit: branch?.tip },
          },
        ]
      : [],
    audit:
      audit.mergeReady || audit.blocked
        ? [{ text: `the audit ${audit.blocked ? 'blocked' : 'passed'} this head`, source: atPull }]
        : [],
  };
}

export function detailsOf(signals: Signals, forge: ForgeFacts): ReviewDetails {
  const { documents, findings, review } = signals;
  const entry = entryOf(signals, forge);
  const ledger = documents?.findings?.inSpec ? `${UNIT_FILES.spec} ## Findings` : UNIT_FILES.findings;
  return {
    entry,
    verification: review.verification,
    reviewCycles: documents?.reviewCycles ?? { spec: 0, plan: 0 },
    receipt: receiptOf(signals),
    receiptWhenFree: laneRow(signals),
    findings: findings.open.map(({ finding }) => {
      const { id, file, axis, severity, route } = finding;
      return { id, file, axis, severity, class: finding.class, route, suggested_tier: findingTier(finding), ledger };
    }),
    untriaged: findings.untriaged,
    pendingTriage: awaitingDestination(signals),
    suggestions: suggestionsFor(signals),
    evidence: evidenceOf(signals),
    notes: notesOn(signals, forge.kind === 'read' && entry.issues_born.n === null),
  };
}
