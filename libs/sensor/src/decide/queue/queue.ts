// What can run now and side by side, what waits for a person, and who is working.
import type { Assignment, BusyEntry, Errand, Outlook, Queue } from '../../model/queue.js';
import type { UnitRef } from '../../model/unit-facts.js';
import { groupBy, present } from '../../util/collections.js';
import { isRootCause } from '../graph/waves.js';
import { isSetAside, type DecidedUnit } from '../subject.js';
import { checkingFor, errandFor } from './errand.js';
import { awaitedIssues, errandsOf, groupsIn } from './errands.js';
import type { Team } from './team.js';
import { assignmentOf } from './work.js';

type Lists = Omit<Queue, 'outlook' | 'blocked' | 'held'>;

function outlookOf({ run, find }: Team, { work, waiting, busy, checking }: Lists): Outlook {
  if (run.partial) return 'blocked';
  if (work.length > 0) return 'work';
  // An agent on a unit that no selected unit waits for is no reason to wait.
  if (busy.some(({ ref }) => ref === null || find(ref).relevant) || checking.length > 0) return 'wait';
  return waiting.length > 0 ? 'person' : 'done';
}

function queueFor(
  team: Team,
  units: readonly DecidedUnit[],
  work: Assignment[],
  errands: Errand[],
  busy: BusyEntry[],
): Queue {
  // What a partial reading seems to ask of a person may be wrong.
  const waiting = team.run.partial ? [] : errands;
  const lists = { work, waiting, busy, checking: units.flatMap(checkingFor) };
  const listed = new Set([...work, ...waiting].map(({ ref }) => ref));
  const waits = ({ schedule, verdict }: DecidedUnit) =>
    schedule.waitsFor.length > 0 || verdict.holds[0]?.standing === 'blocked';
  const isBlocked = (unit: DecidedUnit) => waits(unit) && !listed.has(unit.ref) && !unit.busy && !isSetAside(unit);
  return {
    outlook: outlookOf(team, lists),
    ...lists,
    held: groupsIn(waiting),
    blocked: units.filter(isBlocked).map(({ ref }) => ref),
  };
}

export const queueOf = (team: Team, work: Assignment[]): Queue =>
  queueFor(
    team,
    team.units.filter(({ relevant }) => relevant),
    work,
    errandsOf(team),
    team.busy,
  );

/** Asking by name for a unit that is parked, dormant or left out shows that it is wanted. */
const errandWhenWanted = (unit: DecidedUnit, team: Team) =>
  errandFor(
    unit,
    team,
    (isSetAside(unit) && unit.unit.shelved !== 'retired') || unit.verdict.holds[0]?.code === 'not-selected'
      ? 'decide'
      : null,
  );

/** The units with a root cause that will move on without a person. */
function unitsBehindAgents({ units, find }: Team): Set<UnitRef> {
  const needsPerson = (unit: DecidedUnit) =>
    unit.schedule.stuck === 'open-issue' || isSetAside(unit) || present(unit.verdict.holds[0]?.need);
  const reached = new Set(units.filter((unit) => isRootCause(unit) && !needsPerson(unit)).map(({ ref }) => ref));
  for (const ref of reached) for (const dependant of find(ref).schedule.awaitedBy) reached.add(dependant);
  return reached;
}

/** The queue of a caller who is concerned with one unit alone. */
export function unitQueues(team: Team, whole: Queue): (unit: DecidedUnit) => Queue {
  const offered = groupBy(whole.work, ({ ref }) => ref);
  const behindAgents = unitsBehindAgents(team);
  function workFor(unit: DecidedUnit): Assignment[] {
    if (team.run.holds.length > 0) return whole.work;
    // A dormant unit is offered when it is asked for by name.
    const woken = unit.dormant && unit.verdict.holds.every(({ code }) => code === 'dormant');
    return woken ? assignmentOf(unit, team) : (offered.get(unit.ref) ?? []);
  }
  return (unit) => {
    const work = workFor(unit);
    const hasWork = work.some(({ ref }) => ref === unit.ref);
    const errands = hasWork ? [] : [...errandWhenWanted(unit, team), ...awaitedIssues([unit], team)];
    const queue = queueFor(team, [unit], work, errands, [unit.busy].filter(present));
    if (queue.outlook !== 'done' || unit.merged || unit.unit.shelved === 'retired') return queue;
    return { ...queue, outlook: behindAgents.has(unit.ref) || unit.schedule.waitsOn.length === 0 ? 'wait' : 'person' };
  };
}
