// The assessment as the plain data that graph-page draws.
import type { State } from '@workflow-status/envelope-schema';
import type { Blocker, Graph, Hue, Unit } from '@workflow-status/graph-page';
import { sanitize } from '@workflow-status/roadmap-parser';
import type { AssessedUnit, Assessment } from '../../model/assessment.js';
import type { Facts } from '../../model/facts.js';
import type { Reading } from '../../model/reading.js';
import { countTasks } from '../../model/unit.js';
import { present } from '../../util/collections.js';
import { statusText } from '../report/unit-table.js';
import { runBlockersOf } from '../run.js';
import { BADGES } from '../text/standings.js';

const STATE_HUES: Partial<Record<State, Hue>> = { OK: 'green', CONTINUE: 'blue', NEEDS_INPUT: 'amber', BLOCKED: 'red' };

const placesOf = (units: readonly AssessedUnit[]) => units.map(({ index }) => index);

function detailOf(unit: AssessedUnit, { dialect }: Facts): string {
  const { pr } = unit;
  if (pr) return `#${pr.number}${pr.pull?.state === 'open' && pr.pull.ci === 'red' ? ' CI red' : ''}`;
  const { done, total } = countTasks(unit.unit);
  // Without a process, tasks are done in any order, so a phase says little.
  if (!dialect.process && unit.inFlight && total > 0) return `${done}/${total}`;
  return unit.merged ? '' : statusText(unit).replace(/^in-progress /, '');
}

function unitOf(unit: AssessedUnit, ofRun: Facts): Unit {
  const { id, standing, merged, wave, edges, waitsOn, pr, facts } = unit;
  const { title, kind, key, issues = [] } = unit.unit;
  const numbers = [pr?.number, ...issues].filter(present);
  return {
    id: sanitize(id),
    key: sanitize(key === null ? id : kind === 'fix' ? `#${key}` : key),
    aliases: [...numbers.map((number) => `#${number}`), facts.branch?.name].filter(present),
    title,
    detail: detailOf(unit, ofRun),
    standing,
    merged,
    underWay: unit.inFlight || unit.crash !== null || unit.busy !== null,
    wave,
    needs: edges.needs,
    waitsOn,
    outside: [...edges.openIssues, ...edges.unknown],
  };
}

function blockersOf(assessment: Assessment): Blocker[] {
  const obstacle = assessment.facts.setup?.obstacle;
  return runBlockersOf(assessment).map(({ id, detail }) =>
    id === obstacle?.id
      ? { id, detail, path: obstacle.file, help: obstacle.help, remedy: obstacle.remedy.text }
      : { id, detail },
  );
}

export function graphOf({ assessment, conclusion: { next, command } }: Reading): Graph {
  const { state, units, order, criticalPath } = assessment;
  return {
    state: { label: state, hue: STATE_HUES[state] ?? 'grey' },
    next: next.reason === 'idle' ? null : { command: command.text, unit: next.unit?.index ?? null },
    blockers: blockersOf(assessment),
    looks: BADGES,
    units: units.map((unit) => unitOf(unit, assessment.facts)),
    order: placesOf(order),
    criticalPath: placesOf(criticalPath),
  };
}
