import type { Blocker } from '@workflow-status/envelope-schema';
import type { ReceiptReading } from '@workflow-status/receipt-verifier';
import type { Status } from '@workflow-status/roadmap-parser';
import type { Step } from '../assessment.js';
import { COMMANDS, type Subject, type Vocabulary } from '../dialects.js';
import { unitBlocker } from './blocker.js';

/** Ticking a task changes the plan's bytes, and must not send running work back to its review. */
export function isGated(status: Status, receipt: ReceiptReading | null): boolean {
  if (!receipt || status === 'idea' || receipt.label === 'current') return false;
  return !(receipt.ticksOnly && (status === 'in-progress' || status === 'done'));
}

/** The review, unless it has just turned these very bytes down: then it is their author's turn. */
export function gateStep(vocabulary: Vocabulary, subject: Subject, { stage, label, rejected }: ReceiptReading): Step {
  if (!rejected)
    return { command: COMMANDS.reviewReceipt(subject, stage), why: `needs its ${stage} reviewed (receipt: ${label})` };
  return {
    command: stage === 'spec' ? vocabulary.design(subject) : vocabulary.plan(subject),
    why: `failed its ${stage} review`,
  };
}

export function gateBlocker(id: string, vocabulary: Vocabulary, subject: Subject, receipt: ReceiptReading): Blocker {
  const { stage, label, reason } = receipt;
  const { command } = gateStep(vocabulary, subject, receipt);
  const remedy =
    label === 'legacy'
      ? `The unit predates the review gate: build its ledgers (planning-evidence.md, planning-obligations.md), then run ${command}`
      : `Run ${command}${label === 'self-approved' ? ' in a clean context' : ''}`;
  return unitBlocker('gate', id, `${stage} receipt is ${label}: ${reason}. ${remedy}`);
}
