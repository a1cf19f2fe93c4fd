// The recommended command in a form that a driver can check.
import type { Continuation, ContinuationRefusal, NextReason } from '@workflow-status/envelope-schema';
import type { Command } from '../../model/action.js';
import type { Assignment } from '../../model/queue.js';
import type { Team } from './team.js';

/** What an envelope recommends, in every dialect, when there is nothing to run. Drivers compare with this text. */
export const ASK_AGAIN: Command = { text: '/workflow-status', tier: 'cheap' };

/** A slash command holds only validated words, so none of them needs quoting and it is its own rendering. */
const invocation = ({ text }: Command): Pick<Continuation, 'argv' | 'rendering'> => ({
  argv: text.split(' ').filter(Boolean),
  rendering: text,
});

/** For a command after which the driver should simply ask again. */
const refresh = (command: Command): Continuation => ({
  ...invocation(command),
  preconditions: [
    {
      id: 'refresh-actionable',
      check: 'the resolved decision is a recovery action, not the nothing-to-do fallback',
      satisfied: true,
    },
  ],
  convergence: 'next.recommended',
});

export function continuationOf(
  reason: NextReason,
  work: Assignment | null,
  { run, find }: Team,
): Continuation | ContinuationRefusal {
  const { forge, plans } = run.facts;
  if (reason === 'idle') return 'no-decision-available';
  if (forge.kind === 'failed') return 'sensor-degraded';
  if (!work) return refresh(ASK_AGAIN);
  const { action, command, ref } = work;
  if (ref !== null && (action.verb === 'review-spec' || action.verb === 'review-plan')) {
    const check = find(ref).reviews?.reviewCheck;
    return check ? { ...invocation(command), ...check } : 'precondition-uncheckable';
  }
  const [name = ''] = invocation(command).argv;
  return plans.some(({ overview }) => overview?.refreshAfter.includes(name))
    ? refresh(command)
    : 'no-decision-available';
}
