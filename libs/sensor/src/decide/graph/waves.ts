// Which units can run side by side, and in which order.
import type { UnitRef } from '../../model/unit-facts.js';
import { finderByRef, unique } from '../../util/collections.js';
import type { DecidedUnit, JudgedUnit, Subject } from '../subject.js';

type Slot = Subject['schedule'];

function whyStuck({ unit, faulty, dependencies }: JudgedUnit): Slot['stuck'] {
  if (unit.shelved) return 'shelved';
  if (faulty) return 'roadmap-fault';
  return dependencies.openIssues.length + dependencies.unconfirmedIssues.length > 0 ? 'open-issue' : null;
}

function unscheduled(unit: JudgedUnit, units: readonly JudgedUnit[]): Slot {
  if (unit.merged) return { waitsOn: [], waitsFor: [], awaitedBy: [], stuck: null, wave: null };
  const { unmetUnits, unmet } = unit.dependencies;
  const carrier =
    unit.carrier === null ? undefined : units.findLast(({ id, merged }) => id === unit.carrier && !merged);
  const waitsOn = carrier ? unique([carrier.ref, ...unmetUnits]) : unmetUnits;
  const waitsFor = carrier ? unique([carrier.id, ...unmet]) : unmet;
  return { waitsOn, waitsFor, awaitedBy: [], stuck: whyStuck(unit), wave: null };
}

/** Each unit goes into the wave after its last dependency. What is on or behind a cycle, or is stuck, is never reached. */
export function schedule(units: readonly JudgedUnit[]): (ref: UnitRef) => Slot {
  const entries = units.map((unit) => {
    const slot = unscheduled(unit, units);
    return { ref: unit.ref, slot, pending: unit.merged || slot.stuck ? Infinity : slot.waitsOn.length };
  });
  const find = finderByRef(entries);
  for (const { ref, slot } of entries) for (const other of slot.waitsOn) find(other).slot.awaitedBy.push(ref);

  const ready = entries.filter(({ pending }) => pending === 0);
  for (const { slot } of ready) {
    slot.wave = 1 + slot.waitsOn.reduce((last, other) => Math.max(last, find(other).slot.wave ?? 0), 0);
    for (const dependant of slot.awaitedBy.map(find)) if (--dependant.pending === 0) ready.push(dependant);
  }
  return (ref) => find(ref).slot;
}

const latest = (units: readonly Subject[]) =>
  units.reduce<Subject | null>(
    (best, unit) => ((unit.schedule.wave ?? 0) > (best?.schedule.wave ?? 0) ? unit : best),
    null,
  );

export function criticalPath(units: readonly Subject[], find: (ref: UnitRef) => Subject): UnitRef[] {
  const path: UnitRef[] = [];
  for (let unit = latest(units); unit; unit = latest(unit.schedule.waitsOn.map(find))) path.push(unit.ref);
  return path.reverse();
}

/** For each scheduled unit, the length of the longest chain of units that wait for it. */
export function chainLengths(units: readonly Subject[]): Map<UnitRef, number> {
  const lengths = new Map<UnitRef, number>();
  const lastWaveFirst = units
    .filter(({ schedule }) => schedule.wave !== null)
    .sort((a, b) => (b.schedule.wave ?? 0) - (a.schedule.wave ?? 0));
  for (const { ref, schedule } of lastWaveFirst)
    lengths.set(
      ref,
      schedule.awaitedBy.reduce((longest, other) => Math.max(longest, 1 + (lengths.get(other) ?? -1)), 0),
    );
  return lengths;
}

/** It waits for no other unit, or something besides other units holds it. */
export const isRootCause = ({ merged, schedule: { waitsOn, stuck }, verdict }: DecidedUnit): boolean =>
  !merged && (waitsOn.length === 0 || stuck !== null || verdict.standing === 'needs-input');

// Counting what lies behind each of many units is quadratic at worst, so all the counts share this many steps.
const COUNTING_BUDGET = 2_000_000;

/** Counts the scheduled units that wait for a unit, directly or not. Null once there have been too many to count. */
export function dependantCounter(units: readonly Subject[]): (start: Subject) => number | null {
  const find = finderByRef(units);
  let budget = COUNTING_BUDGET;
  return (start) => {
    const reached = new Set([start.ref]);
    for (const ref of reached) {
      for (const dependant of find(ref).schedule.awaitedBy) {
        if (--budget < 0) return null;
        if (find(dependant).schedule.wave !== null) reached.add(dependant);
      }
    }
    return reached.size - 1;
  };
}
