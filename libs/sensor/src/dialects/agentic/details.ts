// What the envelope and `explain` say of a unit's reviews.
import type { UnitEntry } from '@workflow-status/envelope-schema';
import { sanitize } from '@workflow-status/roadmap-parser';
import type { Evidence } from '../../model/assessment.js';
import type { Facts } from '../../model/facts.js';
import type { Outcome, UnitDetails } from '../../model/process.js';
import { changedLines } from './checkpoint-triggers.js';
import { subjectOf } from './commands.js';
import { issuesBorn } from './issues-born.js';
import { UNIT_FILES } from './layout.js';
import { notesOn } from './notes.js';
import { findingTier } from './open-findings.js';
import type { Signals } from './signals.js';
import { suggestionsFor } from './suggestions.js';

function entryOf(signals: Signals, { forge }: Facts): UnitDetails['entry'] {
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

/** In staged, the receipt that was sensed. In lane, a fixed row for a unit that may go on. */
function receiptOf(
  { variant, state, documents, receipt, commandFor }: Signals,
  { command, held }: Outcome,
): UnitDetails['receipt'] {
  if (!documents || state.status === 'idea') return null;
  const about = { unit: state.id, unitDir: documents.dir };
  if (receipt) {
    const { stage, label, verdict, boundDigest, observedDigest, reason } = receipt;
    const digests = { boundDigest: prefixed(boundDigest), observedDigest: prefixed(observedDigest) };
    return {
      ...about,
      stage,
      label,
      verdict: verdict?.toUpperCase() ?? null,
      ...digests,
      recommended: command,
      reason,
    };
  }
  if (variant === 'staged' || held) return null;
  const reason = 'unit-doc currency is checked per step by unit-lane/execute-phase';
  return {
    ...about,
    stage: 'lane',
    label: 'current',
    verdict: 'READY',
    boundDigest: null,
    observedDigest: null,
    recommended: commandFor({ verb: 'plan' }),
    reason,
  };
}

function awaitingDestination({ state, documents }: Signals): UnitDetails['pendingTriage'] {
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
  const source = { file: `${documents.dir}/${UNIT_FILES.progress}`, branch: state.facts.origins.tasks.branch };
  return [{ text: `its ${stage} receipt is ${label}${detail}`, source }];
}

function evidenceOf(signals: Signals): ReturnType<UnitDetails['evidence']> {
  const { state, documents, history, findings, review, audit } = signals;
  const { origins, branch } = state.facts;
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

export function detailsOf(signals: Signals, outcome: Outcome, facts: Facts): UnitDetails {
  const { documents, findings, review } = signals;
  const entry = entryOf(signals, facts);
  const ledger = documents?.findings?.inSpec ? `${UNIT_FILES.spec} ## Findings` : UNIT_FILES.findings;
  return {
    entry,
    verification: review.verification,
    reviewCycles: documents?.reviewCycles ?? { spec: 0, plan: 0 },
    receipt: receiptOf(signals, outcome),
    findings: findings.open.map(({ finding }) => {
      const { id, file, axis, severity, route } = finding;
      return { id, file, axis, severity, class: finding.class, route, suggested_tier: findingTier(finding), ledger };
    }),
    untriaged: findings.untriaged,
    pendingTriage: awaitingDestination(signals),
    suggestions: suggestionsFor(signals),
    evidence: () => evidenceOf(signals),
    notes: notesOn(signals, facts.forge.kind === 'read' && entry.issues_born.n === null),
  };
}
