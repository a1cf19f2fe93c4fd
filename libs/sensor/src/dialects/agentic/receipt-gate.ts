import type { ReceiptReading } from '@workflow-status/receipt-verifier';
import type { Work } from '../../model/action.js';
import type { UnitState } from '../../model/unit-facts.js';
import type { Own } from './unit.js';

export function isGated({ status, merge, inFlight, unit }: UnitState<Own>): boolean {
  const { receipt } = unit.own;
  if (!receipt || status === 'idea' || receipt.label === 'current') return false;
  // A unit whose PR has merged or closed has no gate left to pass until its row is put right.
  if (merge === 'stale-row' || merge === 'pr-closed' || merge === 'merged-elsewhere') return false;
  // Ticking a task changes the plan's bytes, and must not send running work back to its review.
  return !(receipt.ticksOnly && inFlight);
}

/** The review, unless it has just turned these very bytes down: then it is their author's turn. */
export function gateWork({ stage, label, rejected }: ReceiptReading): Work {
  if (!rejected) return { verb: `review-${stage}`, why: `needs its ${stage} reviewed (receipt: ${label})` };
  return { verb: stage === 'spec' ? 'design' : 'plan', why: `failed its ${stage} review` };
}

export function gateDetail({ stage, label, reason }: ReceiptReading, command: string | null): string {
  const remedy =
    label === 'legacy'
      ? `The unit predates the review gate: build its ledgers (planning-evidence.md, planning-obligations.md), then run ${command}`
      : `Run ${command}${label === 'self-approved' ? ' in a clean context' : ''}`;
  return `${stage} receipt is ${label}: ${reason}. ${remedy}`;
}
