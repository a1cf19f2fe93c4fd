// Which units can run side by side, and in which order.
import type { AssessedUnit, JudgedUnit } from '../../model/assessment.js';
import { pick, unique } from '../../util/collections.js';

export type Schedule = Pick<AssessedUnit, 'waitsOn' | 'waitsFor' | 'awaitedBy' | 'hold' | 'wave'>;

function holdOf({ unit, faulty, edges }: JudgedUnit): Schedule['hold'] {
  if (unit.shelved) return 'shelved';
  if (faulty) return 'roadmap-fault';
  return edges.openIssues.length > 0 ? 'open-issue' : null;
}

function unscheduled(unit: JudgedUnit, units: readonly JudgedUnit[]): Schedule {
  const { merged, edges } = unit;
  if (merged) return { waitsOn: [], waitsFor: [], awaitedBy: [], hold: null, wave: null };
  const carrier =
    unit.carrier === null ? undefined : units.findLast((other) => other.id === unit.carrier && !other.merged);
  const waitsOn = carrier ? unique([...edges.unmetUnits, carrier.index]).sort((a, b) => a - b) : edges.unmetUnits;
  const waitsFor = carrier
    ? [...pick(units, waitsOn).map(({ id }) => id), ...edges.openIssues, ...edges.unknown]
    : edges.unmet;
  return { waitsOn, waitsFor, awaitedBy: [], hold: holdOf(unit), wave: null };
}

/** Each unit goes into the wave after its last dependency. What is on or behind a cycle or a hold is never reached. */
export function schedule(units: readonly JudgedUnit[]): Schedule[] {
  const slots = units.map((unit) => unscheduled(unit, units));
  slots.forEach(({ waitsOn }, index) => {
    for (const other of waitsOn) slots[other]?.awaitedBy.push(index);
  });
  const pending = slots.map(({ waitsOn, hold }, index) => (units[index]?.merged || hold ? Infinity : waitsOn.length));
  const queue = slots.filter((_, index) => pending[index] === 0);
  for (const slot of queue) {
    slot.wave = 1 + slot.waitsOn.reduce((last, other) => Math.max(last, slots[other]?.wave ?? 0), 0);
    for (const dependent of slot.awaitedBy) {
      const left = (pending[dependent] ?? Infinity) - 1;
      pending[dependent] = left;
      if (left === 0) queue.push(...pick(slots, [dependent]));
    }
  }
  return slots;
}

const latest = (units: readonly AssessedUnit[]) =>
  units.reduce<AssessedUnit | null>((best, unit) => ((unit.wave ?? 0) > (best?.wave ?? 0) ? unit : best), null);

export function criticalPath(units: readonly AssessedUnit[]): AssessedUnit[] {
  const path: AssessedUnit[] = [];
  for (let unit = latest(units); unit; unit = latest(pick(units, unit.waitsOn))) path.push(unit);
  return path.reverse();
}

/** A unit and all that it waits for, each with its depth. It keeps its own stack, so a chain may have any length. */
export function chainOf(start: AssessedUnit, units: readonly AssessedUnit[]): Map<AssessedUnit, number> {
  const depths = new Map<AssessedUnit, number>();
  const stack: [AssessedUnit, number][] = [[start, 0]];
  for (let top = stack.pop(); top; top = stack.pop()) {
    const [unit, depth] = top;
    if (depths.has(unit)) continue;
    depths.set(unit, depth);
    for (const next of pick(units, unit.waitsOn).reverse()) stack.push([next, depth + 1]);
  }
  return depths;
}

/** It waits for no other unit, or something besides other units holds it. */
export const isRootCause = ({ merged, waitsOn, hold, standing }: AssessedUnit): boolean =>
  !merged && (waitsOn.length === 0 || hold !== null || standing === 'needs-input');

// Counting what lies behind each of many units is quadratic at worst, so all the counts share this many steps.
const COUNTING_BUDGET = 2_000_000;

/** Counts the scheduled units that wait for one, directly or not. Null once there have been too many to count. */
export function dependantCounter(units: readonly AssessedUnit[]): (start: AssessedUnit) => number | null {
  let budget = COUNTING_BUDGET;
  return (start) => {
    const reached = new Set([start]);
    for (const { awaitedBy } of reached) {
      for (const index of awaitedBy) {
        if (--budget < 0) return null;
        const dependent = units[index];
        if (dependent && dependent.wave !== null) reached.add(dependent);
      }
    }
    return reached.size - 1;
  };
}
