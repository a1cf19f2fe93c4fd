import type { AssessedUnit, Assessment, Queue } from '../../model/assessment.js';
import type { Facts } from '../../model/facts.js';
import { countTasks } from '../../model/unit.js';
import { groupBy, present } from '../../util/collections.js';
import { some } from '../../util/words.js';
import { openPhases } from '../envelope/unit-entry.js';
import { dayOf } from '../text/sections.js';
import { BADGES } from '../text/standings.js';
import { alignedTable, type Cell, type Paint } from '../text/terminal.js';

const MAX_ROWS = 12;
const MAX_COMMAND_LENGTH = 60;
const HEADER = ['Unit', 'Status', 'Deps unmet', 'PR', 'Last commit', 'Next gate'];

export function statusText(unit: AssessedUnit): string {
  const { status, merged } = unit;
  if (merged) return 'merged';
  const { all, current } = openPhases(unit);
  return status === 'in-progress' && current ? `${status} ${current.id}/${all.length}` : (unit.unit.shelved ?? status);
}

/** A skill pack goes phase by phase. Elsewhere tasks are done in any order, so they are counted. */
function statusCell(unit: AssessedUnit, { dialect }: Facts): string {
  if (dialect.process || unit.status !== 'in-progress') return statusText(unit);
  const { done, total } = countTasks(unit.unit);
  return total > 0 ? `${unit.status} ${done}/${total}` : unit.status;
}

function pullCell({ pr }: AssessedUnit): Cell {
  if (!pr) return '—';
  const { pull } = pr;
  const state = pull?.state === 'open' ? `CI ${pull.ci ?? 'unknown'}` : (pull?.state ?? '');
  return [`#${pr.number} ${state}`, pull?.ci === 'red' ? 'red' : undefined];
}

/** A skill pack's commands fit a cell. Others are sentences or hold a path, and `next` has those whole. */
const shortCommand = ({ command }: AssessedUnit, { dialect }: Facts): string | null =>
  dialect.process && command && command.text.length <= MAX_COMMAND_LENGTH ? command.text : null;

function nextCell(unit: AssessedUnit, canRun: boolean, facts: Facts): Cell {
  const { why, command, action, standing } = unit;
  if (!command || !action) return why;
  const step = `${standing === 'interrupted' ? 'resume: ' : ''}${shortCommand(unit, facts) ?? action.verb}`;
  return canRun ? [step, 'green'] : [`later: ${step}`, 'dim'];
}

function row(unit: AssessedUnit, canRun: boolean, facts: Facts): Cell[] {
  const date = unit.facts.branch?.date;
  return [
    unit.id,
    statusCell(unit, facts),
    some(unit.edges.unmet, 2) || '—',
    pullCell(unit),
    date ? dayOf(date) : '—',
    nextCell(unit, canRun, facts),
  ];
}

/** What can run now, best first, then what waits. Units that the report names elsewhere, or that are set aside, have no row. */
export function unitTable({ units, facts }: Assessment, { work, waiting }: Queue, paint: Paint): string[] {
  const ready = new Set(work.map(({ unit }) => unit).filter(present));
  const elsewhere = new Set(waiting.map(({ unit }) => unit));
  const hasRow = (unit: AssessedUnit) =>
    !elsewhere.has(unit) &&
    unit.turn !== 'idea' &&
    !['merged', 'working', 'shelved', 'dormant'].includes(unit.standing);
  const later = units.filter((unit) => !ready.has(unit)).sort((a, b) => Number(b.inFlight) - Number(a.inFlight));
  const open = [...ready, ...later].filter(hasRow);
  if (open.length === 0) return [];
  const rows = open.slice(0, MAX_ROWS).map((unit) => row(unit, ready.has(unit), facts));
  const rest = [...groupBy(open.slice(MAX_ROWS), ({ standing }) => BADGES[standing].label)].map(
    ([label, group]) => `${group.length} ${label}`,
  );
  return [
    ...alignedTable([HEADER.map((name): Cell => [name, 'bold']), ...rows], paint),
    ...(rest.length > 0 ? [paint(`… and ${rest.join(', ')} in the envelope`, 'dim')] : []),
  ];
}

export function designSection({ units, facts }: Assessment, paint: Paint): string[] {
  const ideas = units
    .filter(({ turn }) => turn === 'idea')
    .map((unit) => {
      const command = shortCommand(unit, facts);
      return command === null ? unit.id : `${unit.id} (${command})`;
    });
  return ideas.length === 0 ? [] : [`${paint('Design candidates', 'bold')}  ${paint(some(ideas))}`];
}
