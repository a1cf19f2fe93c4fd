import type { Continuation, ContinuationRefusal } from '@workflow-status/envelope-schema';
import type { Action, Command } from '../../model/action.js';
import { invocation, refreshContinuation } from '../ask-again.js';
import { SKILLS } from './commands.js';
import { UNIT_FILES } from './layout.js';
import type { AgenticUnit } from './unit.js';

function renewReceipt(command: Command, unit: AgenticUnit | null): Continuation | ContinuationRefusal {
  const { receipt, documents } = unit?.own ?? {};
  if (!receipt || !documents || receipt.progressDigest === null) return 'precondition-uncheckable';
  const artifact = `${documents.dir}/${UNIT_FILES.progress}`;
  return {
    ...invocation(command),
    preconditions: [
      {
        id: 'receipt-row-sensed',
        check: `detail.pre_execution has a ${receipt.stage}-stage row for the target unit`,
        satisfied: true,
      },
      { id: 'evidence-bindable', check: `${artifact} is readable at emit time`, satisfied: true },
    ],
    convergence: `detail.pre_execution.${receipt.stage}.label`,
    evidence: { artifact, digest: receipt.progressDigest },
  };
}

/** The recommended command in a form that a driver can check, or why there is none. */
export function continuationOf(
  { verb }: Action,
  command: Command,
  unit: AgenticUnit | null,
): Continuation | ContinuationRefusal {
  if (verb === 'review-spec' || verb === 'review-plan') return renewReceipt(command, unit);
  return invocation(command).argv[0] === SKILLS.lane ? refreshContinuation(command) : 'no-decision-available';
}
