// When to stop paying for turns on a unit.
import type { WorkItem } from '@workflow-status/sensor/next';

const MAX_IDLE_TURNS = 3;
const MAX_FIX_CI_TURNS = 3;
const MAX_TURNS = 30;

/** A unit's turns since it last waited for a person. */
export interface Attempts {
  /** The key that the last turn was given. It stays the same while turns change nothing. */
  key: string | null;
  withKey: number;
  fixCi: number;
  total: number;
}

export const NO_ATTEMPTS: Attempts = { key: null, withKey: 0, fixCi: 0, total: 0 };

type Offer = Pick<WorkItem, 'key' | 'action'>;

export function withAttempt(before: Attempts, { key, action }: Offer): Attempts {
  return {
    key,
    withKey: key === before.key ? before.withKey + 1 : 1,
    fixCi: before.fixCi + (action === 'fix-ci' ? 1 : 0),
    total: before.total + 1,
  };
}

/** Why another turn is not worth its cost, or null. */
export function reasonToGiveUp({ key, withKey, fixCi, total }: Attempts, offer: Offer): string | null {
  if (offer.action === 'fix-ci' && fixCi >= MAX_FIX_CI_TURNS) return `CI still fails after ${fixCi} turns to fix it`;
  if (offer.key === key && withKey >= MAX_IDLE_TURNS) return `${withKey} turns of ${offer.action} made no progress`;
  return total >= MAX_TURNS ? `it is not finished after ${total} turns` : null;
}
