// The assessment as the plain data that graph-page draws.
import type { State } from '@workflow-status/envelope-schema';
import type { Blocker, Graph, Hue, Unit } from '@workflow-status/graph-page';
import { sanitize } from '@workflow-status/roadmap-parser';
import type { AssessedUnit, Assessment, RunHold } from '../../model/assessment.js';
import type { Policies } from '../../model/policies.js';
import type { Reading } from '../../model/reading.js';
import type { UnitFacts, UnitRef } from '../../model/unit-facts.js';
import { countTasks } from '../../model/unit.js';
import { present } from '../../util/collections.js';
import { statusText } from '../report/unit-table.js';
import { policiesOf } from '../run.js';
import { BADGES } from '../text/standings.js';

const STATE_HUES: Partial<Record<State, Hue>> = { OK: 'green', CONTINUE: 'blue', NEEDS_INPUT: 'amber', BLOCKED: 'red' };

/** graph-page names a unit by its index. */
export const placesOf = ({ positions }: Assessment, refs: readonly UnitRef[]): number[] =>
  refs.flatMap((ref) => positions[ref] ?? []);

function detailOf(facts: UnitFacts, { tasksInOrder }: Policies): string {
  const { pr, unit, inFlight, merged } = facts;
  if (pr) return `#${pr.number}${pr.pull?.state === 'open' && pr.pull.ci === 'red' ? ' CI red' : ''}`;
  const { done, total } = countTasks(unit);
  // Where tasks are done in any order, a phase says little.
  if (!tasksInOrder && inFlight && total > 0) return `${done}/${total}`;
  return merged ? '' : statusText(facts).replace(/^in-progress /, '');
}

function cardOf(
  { id, facts, verdict, schedule, dependencies, crash, queue }: AssessedUnit,
  assessment: Assessment,
): Unit {
  const { title, kind, key, issues = [] } = facts.unit;
  const planPrefix = id === facts.unit.id ? '' : `${facts.planName}:`;
  const numbers = [facts.pr?.number, ...issues].filter(present);
  return {
    id: sanitize(id),
    key: sanitize(key === null ? id : planPrefix + (kind === 'fix' ? `#${key}` : key)),
    aliases: [...numbers.map((number) => `#${number}`), facts.branch?.name].filter(present),
    title,
    detail: detailOf(facts, policiesOf(facts, assessment)),
    standing: verdict.standing,
    merged: facts.merged,
    underWay: facts.inFlight || crash !== null || queue.busy.length > 0,
    wave: schedule.wave,
    needs: placesOf(assessment, dependencies.needs),
    waitsOn: placesOf(assessment, schedule.waitsOn),
    outside: [...dependencies.unmet.slice(dependencies.unmetUnits.length)],
  };
}

const blockerOf = ({ code: id, message: detail, source, remedy, command }: RunHold): Blocker =>
  command ? { id, detail, path: source.file ?? '', help: remedy ?? '', remedy: command.text } : { id, detail };

export function graphOf({ assessment }: Reading): Graph {
  const { state, units, order, criticalPath, holds, positions } = assessment;
  const { reason, command, work } = assessment.recommendation;
  return {
    state: { label: state, hue: STATE_HUES[state] ?? 'grey' },
    next: reason === 'idle' ? null : { command: command.text, unit: work?.ref ? (positions[work.ref] ?? null) : null },
    blockers: holds.map(blockerOf),
    looks: BADGES,
    units: units.map((unit) => cardOf(unit, assessment)),
    order: placesOf(assessment, order),
    criticalPath: placesOf(assessment, criticalPath),
  };
}
