import type { Hold } from '../../model/hold.js';
import type { Subject } from '../subject.js';
import type { RunState } from './run-holds.js';

/** What a rule says. The fields that it leaves out are those of a hold that needs nobody and changes no standing. */
export interface Reason extends Pick<Hold, 'code' | 'message'>, Partial<Omit<Hold, 'code' | 'message' | 'unit'>> {
  /** The unit's present action may go ahead all the same. */
  later?: boolean;
}

/** A pure function from one unit to the reasons why it may not go ahead. */
export type HoldRule = (unit: Subject, run: RunState) => Reason | Reason[] | null;

export function holdOf({ id, origins }: Subject, reason: Reason): Hold {
  const { code, message, source = origins.status, remedy = null, need = null, standing = null } = reason;
  const { checking = false, blocker = null, setting = null } = reason;
  return { code, unit: id, message, source, remedy, setting, need, standing, checking, blocker };
}
