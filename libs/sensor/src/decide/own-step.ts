import type { JudgedUnit, Step } from '../assessment.js';
import { COMMANDS, type Vocabulary } from '../dialects.js';
import { some } from '../words.js';
import { cite, unitBlocker } from './blocker.js';
import { findingIds } from './open-findings.js';
import { gateStep } from './receipt-gate.js';

export type StepInput = Pick<
  JudgedUnit,
  'id' | 'facts' | 'status' | 'merged' | 'inFlight' | 'gated' | 'audit' | 'review' | 'findings'
>;

export interface StepContext {
  vocabulary: Vocabulary;
  forgeRead: boolean;
  hasDefaultBranch: boolean;
}

type Rule = (unit: StepInput, context: StepContext) => Step | null;

const waits = (why: string): Step => ({ command: null, why });

const stopped = ({ id }: StepInput, kind: 'substrate' | 'input', why: string, detail: string): Step => ({
  command: null,
  why,
  blocker: unitBlocker(kind, id, detail),
});

const outOfPlay: Rule = ({ merged, facts: { shelved, carrier, source } }) => {
  if (merged) return waits('is merged');
  if (shelved) return waits(`is ${shelved}`);
  if (!source.row.safe) return waits('has a slug that is not a safe path segment');
  return carrier === null ? null : waits(`is carried by ${carrier}`);
};

const rowDisagreesWithForge: Rule = (unit) => {
  const { merge, pr, furthest } = unit.facts;
  const where = cite(furthest);
  if (merge === 'stale-row') {
    return stopped(
      unit,
      'substrate',
      'has a stale row',
      `${where}: the row says ${unit.facts.status}, but PR #${pr?.number} is merged. Set it to done, or link the PR that is still to come`,
    );
  }
  if (merge !== 'pr-closed') return null;
  return stopped(
    unit,
    'substrate',
    'had its PR closed unmerged',
    `${where}: the row says done, but PR #${pr?.number} was closed without a merge. Reopen it, link its successor, or change the status`,
  );
};

/** As in a clone of one branch, where units that were merged long ago would look unfinished. */
const mergeUnknowable: Rule = ({ facts: { merge, branch } }, { hasDefaultBranch }) =>
  merge === 'unproven' && branch === null && !hasDefaultBranch
    ? waits('is done, and only a default branch could show whether it is merged')
    : null;

const unreadableLedger: Rule = (unit) => {
  const files = unit.facts.documents?.unreadable ?? [];
  if (!unit.inFlight || files.length === 0) return null;
  return stopped(
    unit,
    'substrate',
    'has an unreadable ledger',
    `${files.join(', ')} cannot be read, so the next step is unknown. Repair it as the diagnostics say`,
  );
};

const openDecision: Rule = (unit) => {
  const ids = unit.inFlight ? findingIds(unit.findings, 'decision') : [];
  if (ids.length === 0) return null;
  return stopped(
    unit,
    'input',
    `waits for a decision on ${some(ids)}`,
    `${some(ids)} in ${unit.facts.documents?.findings?.file} needs a decision. Record it there, and close or reroute the row`,
  );
};

/** Such a finding stays open until its new phase is built, so it asks for planning only while nothing else is left to do. */
const openReplan: Rule = ({ inFlight, findings, review, facts }, { vocabulary }) => {
  const { route } = findings;
  if (!inFlight || (route !== 'replan' && route !== 'product') || facts.documents?.phases.firstOpen || review.pending)
    return null;
  return { command: vocabulary.plan(facts.subject), why: `needs a replan for ${some(findingIds(findings, route))}` };
};

const receiptGate: Rule = ({ gated, facts: { receipt, subject } }, { vocabulary }) =>
  gated && receipt ? gateStep(vocabulary, subject, receipt) : null;

const notBegun: Rule = ({ status, facts: { subject } }, { vocabulary }) => {
  if (status === 'idea') return { command: vocabulary.design(subject), why: 'needs a design' };
  if (status === 'defined') return { command: vocabulary.plan(subject), why: 'needs a plan' };
  return status === 'planned' ? { command: vocabulary.start(subject), why: 'is ready to be built' } : null;
};

const unfinished: Rule = ({ status, facts: { subject, documents, pr } }, { forgeRead }) => {
  const phase = documents?.phases.firstOpen?.id;
  if (phase) return { command: COMMANDS.execute(subject, phase), why: `has ${phase} open` };
  if (status === 'in-progress')
    return { command: COMMANDS.execute(subject), why: 'has no open phase and is not marked done' };
  return forgeRead && !pr ? { command: COMMANDS.execute(subject), why: 'is done but has no PR' } : null;
};

const openFold: Rule = ({ findings }) =>
  findings.route === 'fold'
    ? { command: COMMANDS.foldFindings, why: `has findings to fold (${some(findingIds(findings, 'fold'))})` }
    : null;

/** A review that cannot be shown to have run is asked for, unless an audit has already passed this head. */
const unreviewed: Rule = ({ review, audit }) => {
  if (review.outdated && review.pending === false)
    return { command: COMMANDS.reviewChange, why: 'has commits that follow its review' };
  return (review.pending ?? !audit.mergeReady) ? { command: COMMANDS.reviewChange, why: 'awaits its review' } : null;
};

function auditStep(unit: StepInput): Step {
  const pr = unit.facts.pr?.number ?? null;
  if (unit.audit.mergeReady) return waits(`waits for PR #${pr} to be merged`);
  if (!unit.audit.blocked) return { command: COMMANDS.auditPr(pr), why: 'awaits its audit' };
  return stopped(
    unit,
    'input',
    `was blocked by the audit of PR #${pr}`,
    `the audit blocked the head of PR #${pr}. Resolve what its comment lists, and push`,
  );
}

/** In order of precedence. */
const RULES = [
  outOfPlay,
  rowDisagreesWithForge,
  mergeUnknowable,
  unreadableLedger,
  openDecision,
  openReplan,
  receiptGate,
  notBegun,
  unfinished,
  openFold,
  unreviewed,
];

/** A unit's own command, whatever its dependencies and the other units say. */
export function ownStep(unit: StepInput, context: StepContext): Step {
  for (const rule of RULES) {
    const step = rule(unit, context);
    if (step) return step;
  }
  return auditStep(unit);
}
