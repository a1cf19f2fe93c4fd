import type { Continuation, ContinuationRefusal, NextReason } from '@workflow-status/envelope-schema';
import type { Candidate } from '../assessment.js';
import { commandName, RECEIPT_COMMANDS, REFRESH_COMMANDS } from '../dialects.js';
import { UNIT_FILES } from '../layout.js';

/** A command holds only validated words, so none of them needs quoting and it is its own rendering. */
const invocation = (command: string) => ({ argv: command.split(' '), rendering: command });

const holds = (id: string, check: string) => ({ id, check, satisfied: true });

function renewReceipt({ command, unit }: Candidate): Continuation | ContinuationRefusal {
  const { receipt, documents } = unit?.facts ?? {};
  if (!receipt || !documents || receipt.progressDigest === null) return 'precondition-uncheckable';
  const artifact = `${documents.dir}/${UNIT_FILES.progress}`;
  return {
    ...invocation(command),
    preconditions: [
      holds('receipt-row-sensed', `detail.pre_execution has a ${receipt.stage}-stage row for the target unit`),
      holds('evidence-bindable', `${artifact} is readable at emit time`),
    ],
    convergence: `detail.pre_execution.${receipt.stage}.label`,
    evidence: { artifact, digest: receipt.progressDigest },
  };
}

/** The recommended command in a form that a driver can check, or why there is none. */
export function continuationOf(
  winner: Candidate,
  reason: NextReason,
  forgeFailed: boolean,
): Continuation | ContinuationRefusal {
  if (reason === 'idle') return 'no-decision-available';
  if (forgeFailed) return 'sensor-degraded';
  const name = commandName(winner.command);
  if (RECEIPT_COMMANDS.has(name)) return renewReceipt(winner);
  if (!REFRESH_COMMANDS.has(name)) return 'no-decision-available';
  return {
    ...invocation(winner.command),
    preconditions: [
      holds('refresh-actionable', 'the resolved decision is a recovery action, not the nothing-to-do fallback'),
    ],
    convergence: 'next.recommended',
  };
}
