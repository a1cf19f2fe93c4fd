import type { Blocker } from '@workflow-status/envelope-schema';
import type { Edges, JudgedUnit } from '../assessment.js';
import { DIALECTS } from '../dialects.js';
import type { Facts, UnitFacts } from '../facts.js';
import { isMerged } from '../merge-state.js';
import { readAuditMarkers } from './audit-markers.js';
import { effectiveStatus } from './effective-status.js';
import { issuesBorn } from './issues-born.js';
import { findingSignals } from './open-findings.js';
import { ownStep } from './own-step.js';
import { gateBlocker, isGated } from './receipt-gate.js';
import { reviewSignals } from './review-pending.js';

/** Everything about one unit that does not depend on the state of a work tree. */
export function judgeUnit(
  { dialect, forge, git }: Facts,
  facts: UnitFacts,
  edges: Edges,
  faults: readonly Blocker[],
): JudgedUnit {
  const vocabulary = DIALECTS[dialect];
  const { id } = facts.source.row;
  const status = effectiveStatus(facts, vocabulary.receipts);
  const merged = isMerged(facts.merge);
  const inFlight = !merged && (status === 'in-progress' || status === 'done');
  // A unit whose PR has merged or closed has no gate left to pass until its row is put right.
  const gated = isGated(status, facts.receipt) && facts.merge !== 'stale-row' && facts.merge !== 'pr-closed';
  const audit = readAuditMarkers(facts.pr?.pull);
  const review = reviewSignals(facts, audit);
  const findings = findingSignals(status === 'idea' ? [] : (facts.documents?.findings?.ledger.findings ?? []), dialect);
  const step = ownStep(
    { id, facts, status, merged, inFlight, gated, audit, review, findings },
    { vocabulary, forgeRead: forge.kind === 'read', hasDefaultBranch: git.defaultBranch !== null },
  );

  const blockers = [...faults];
  if (step.blocker) blockers.push(step.blocker);
  if (gated && facts.receipt) blockers.push(gateBlocker(id, vocabulary, facts.subject, facts.receipt));
  const needsDesign = status === 'idea' && step.command !== null;
  return {
    id,
    facts,
    status,
    merged,
    inFlight,
    needsDesign,
    edges,
    gated,
    audit,
    review,
    findings,
    issuesBorn: issuesBorn(facts, forge),
    step,
    blockers,
  };
}
