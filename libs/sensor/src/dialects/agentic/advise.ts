// What the skill pack asks of a unit next.
import type { Diagnostic } from '@workflow-status/envelope-schema';
import type { Step } from '../../model/action.js';
import { diagnostic } from '../../model/diagnostics.js';
import type { HoldCode } from '../../model/hold.js';
import type { Advice, AdviceContext } from '../../model/reviews.js';
import type { UnitState } from '../../model/unit-facts.js';
import { firstResult } from '../../util/collections.js';
import { formatList } from '../../util/words.js';
import { readAuditMarkers } from './audit-markers.js';
import type { Variant } from './commands.js';
import { reviewCheckOf } from './continuation.js';
import { detailsOf } from './details.js';
import { findingIds, findingSignals } from './open-findings.js';
import { gateDetail, gateWork, isGated } from './receipt-gate.js';
import { reviewSignals } from './review-signals.js';
import type { Signals } from './signals.js';
import type { Own } from './unit.js';

type Rule = (signals: Signals) => Step | null;

const needsDecision = (code: HoldCode, why: string, detail: string): Step => ({
  code,
  need: 'decide',
  why,
  blocker: { kind: 'input', detail },
});

const openDecision: Rule = ({ state, findings, documents }) => {
  const ids = state.inFlight ? formatList(findingIds(findings, 'decision')) : '';
  if (ids === '') return null;
  const detail = `${ids} in ${documents?.findings?.file} needs a decision. Record it there, and close or reroute the row`;
  return needsDecision('open-decision', `waits for a decision on ${ids}`, detail);
};

/** Such a finding stays open until its new phase is built, so it asks for planning only while nothing else is left to do. */
const openReplan: Rule = ({ state, findings, review, documents }) => {
  const { route } = findings;
  if (!state.inFlight || (route !== 'replan' && route !== 'product') || documents?.phases.firstOpen || review.pending)
    return null;
  return { verb: 'plan', why: `needs a replan for ${formatList(findingIds(findings, route))}` };
};

const receiptGate: Rule = ({ gated, receipt }) => (gated && receipt ? gateWork(receipt) : null);

const notBegun: Rule = ({ state: { status, inFlight }, documents }) => {
  if (status === 'idea') return { verb: 'design', why: 'needs a design' };
  if (status === 'defined') return { verb: 'plan', why: 'needs a plan' };
  const atPhase = inFlight && documents?.phases.firstOpen;
  return status === 'planned' && !atPhase
    ? { verb: 'build', why: inFlight ? 'is begun and not marked done' : 'is ready to be built' }
    : null;
};

const openPhase: Rule = ({ documents }) => {
  const phase = documents?.phases.firstOpen?.id;
  return phase ? { verb: 'build', phase, why: `has ${phase} open` } : null;
};

/** What was not understood may be an open task or an open finding. */
const partlyRead: Rule = ({ documents }) => {
  const { phases, findings, dir } = documents ?? {};
  const files = [
    ...(phases?.unreadable ? [phases.file ?? dir] : []),
    ...(findings?.ledger.unreadable ? [findings.file] : []),
  ];
  if (files.length === 0) return null;
  const detail = `${files.join(', ')} has content that cannot be read, so the unit may not be finished. Repair it as the diagnostics say`;
  return {
    code: 'unreadable',
    need: 'repair',
    why: 'has a ledger that is only partly read',
    blocker: { kind: 'substrate', detail },
  };
};

const notMarkedDone: Rule = ({ state }) =>
  state.status === 'in-progress' ? { verb: 'build', why: 'has no open phase and is not marked done' } : null;

/** Findings are folded on a pull request, so that is opened first. */
const openFold: Rule = ({ state, findings }) =>
  findings.route === 'fold' && !state.lacksPull
    ? { verb: 'fold', why: `has findings to fold (${formatList(findingIds(findings, 'fold'))})` }
    : null;

/** A review that cannot be shown to have run is asked for, unless an audit has already passed this head. */
const unreviewed: Rule = ({ review, audit }) => {
  if (review.outdated && review.pending === false) return { verb: 'review', why: 'has commits that follow its review' };
  return (review.pending ?? !audit.mergeReady) ? { verb: 'review', why: 'awaits its review' } : null;
};

const unaudited: Rule = ({ state: { pr }, audit }) => {
  if (audit.mergeReady) return null;
  if (!audit.blocked) return { verb: 'audit', why: 'awaits its audit' };
  const detail = `the audit blocked the head of PR #${pr?.number}. Resolve what its comment lists, and push`;
  return needsDecision('audit-blocked', `was blocked by the audit of PR #${pr?.number}`, detail);
};

// Each list is in order of precedence.
const WORK = [openDecision, openReplan, receiptGate, notBegun, openPhase, partlyRead, notMarkedDone, openFold];
const REVIEWS = [unreviewed, unaudited];

function missingFolder({ state: { id, status, unit }, documents }: Signals): Diagnostic[] {
  if (!documents || documents.folderExists || status === 'idea') return [];
  const message = `${id} is ${status} but has no folder: create ${documents.dir}, or correct the row`;
  return [diagnostic('folder-missing', unit.source.file, unit.source.line, message)];
}

export function advise(state: UnitState<Own>, variant: Variant, context: AdviceContext): Advice {
  const audit = readAuditMarkers(state.pr?.pull);
  const { row, history, receipt } = state.unit.own;
  const documents = state.merged || state.carrier !== null ? null : state.unit.own.documents;
  const signals: Signals = {
    variant,
    state,
    row,
    documents,
    history: documents && history,
    receipt: documents && receipt,
    gated: documents !== null && isGated(state),
    audit,
    review: reviewSignals(state, audit, context),
    findings: findingSignals(state.status === 'idea' ? [] : (documents?.findings?.ledger.findings ?? []), variant),
    commandFor: context.commandFor,
  };
  const { gated } = signals;
  const work = firstResult(WORK, signals);
  const reviews = {
    due: work ? null : firstResult(REVIEWS, signals),
    gate: gated && receipt ? gateDetail(receipt, context.commandFor(gateWork(receipt).verb)) : null,
    auditPassed: audit.mergeReady,
    reviewCheck: reviewCheckOf(state.unit.own),
    details: detailsOf(signals, context.forge),
  };
  return { work, reviews, diagnostics: missingFolder(signals) };
}
