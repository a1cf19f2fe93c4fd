import type { Continuation } from '@workflow-status/envelope-schema';
import type { Command } from '../model/action.js';

/** What an envelope recommends, in every dialect, when there is nothing to run. Drivers compare with this text. */
export const ASK_AGAIN: Command = { text: '/workflow-status', tier: 'cheap' };

/** A slash command holds only validated words, so none of them needs quoting and it is its own rendering. */
export const invocation = ({ text }: Command): Pick<Continuation, 'argv' | 'rendering'> => ({
  argv: text.split(' ').filter(Boolean),
  rendering: text,
});

/** For a command after which the driver should simply sense again. */
export const refreshContinuation = (command: Command): Continuation => ({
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
