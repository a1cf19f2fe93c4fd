import type { BusyEntry } from '../../model/queue.js';
import type { UnitRef } from '../../model/unit-facts.js';
import type { RankContext } from '../across/rank.js';
import type { DecidedUnit } from '../subject.js';

/** Everything that has been decided, from which the queue is drawn up. */
export interface Team extends RankContext {
  units: readonly DecidedUnit[];
  find(ref: UnitRef): DecidedUnit;
  /** The offered units, best first. */
  ranked: readonly DecidedUnit[];
  busy: BusyEntry[];
  /** How many units wait for a unit that is built or in the first wave. Null for any other, and past a limit. */
  unblocks: ReadonlyMap<UnitRef, number | null>;
}
