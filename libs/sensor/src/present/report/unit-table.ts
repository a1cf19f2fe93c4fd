import type { Standing } from '@workflow-status/envelope-schema';
import { unitsAt, type AssessedUnit, type Assessment, type Verdict } from '../../model/assessment.js';
import type { Policies } from '../../model/policies.js';
import type { UnitFacts } from '../../model/unit-facts.js';
import { countTasks } from '../../model/unit.js';
import { groupBy, present } from '../../util/collections.js';
import { formatList } from '../../util/words.js';
import { openPhases } from '../envelope/unit-entry.js';
import { policiesOf } from '../run.js';
import { dayOf } from '../text/sections.js';
import { BADGES } from '../text/standings.js';
import { alignedTable, type Cell, type Paint } from '../text/terminal.js';

const MAX_ROWS = 12;
const MAX_COMMAND_LENGTH = 60;
const HEADER = ['Unit', 'Status', 'Deps unmet', 'PR', 'Last commit', 'Next gate'];

export function statusText(facts: UnitFacts): string {
  const { status, merged, unit } = facts;
  if (merged) return 'merged';
  const { all, current } = openPhases(facts);
  return status === 'in-progress' && current ? `${status} ${current.id}/${all.length}` : (unit.shelved ?? status);
}

/** Where tasks go in order, the phase shows the progress. Elsewhere they are counted. */
function statusCell(facts: UnitFacts, { tasksInOrder }: Policies): string {
  if (tasksInOrder || facts.status !== 'in-progress') return statusText(facts);
  const { done, total } = countTasks(facts.unit);
  return total > 0 ? `${facts.status} ${done}/${total}` : facts.status;
}

function pullCell({ pr }: UnitFacts): Cell {
  if (!pr) return '—';
  const { pull } = pr;
  const state = pull?.state === 'open' ? `CI ${pull.ci ?? 'unknown'}` : (pull?.state ?? '');
  return [`#${pr.number} ${state}`, pull?.ci === 'red' ? 'red' : undefined];
}

/** Other commands are sentences or hold a path, and `next` has those whole. */
const shortCommand = ({ command }: Verdict, { shortCommands }: Policies): string | null =>
  shortCommands && command && command.text.length <= MAX_COMMAND_LENGTH ? command.text : null;

function nextCell(verdict: Verdict, policies: Policies): Cell {
  const { why, command, action, standing, offered } = verdict;
  if (!command || !action) return why;
  const step = `${standing === 'interrupted' ? 'resume: ' : ''}${shortCommand(verdict, policies) ?? action.verb}`;
  return offered ? [step, 'green'] : [`later: ${step}`, 'dim'];
}

function row({ id, facts, dependencies, verdict }: AssessedUnit, policies: Policies): Cell[] {
  const date = facts.branch?.date;
  return [
    id,
    statusCell(facts, policies),
    formatList(dependencies.unmet, 2) || '—',
    pullCell(facts),
    date ? dayOf(date) : '—',
    nextCell(verdict, policies),
  ];
}

const WITHOUT_ROW: readonly Standing[] = ['merged', 'working', 'shelved', 'dormant', 'needs-design'];

/** What can run now, best first, then what waits. Units that the report names elsewhere, or that are set aside, have no row. */
export function unitTable(assessment: Assessment, paint: Paint): string[] {
  const { units, queue } = assessment;
  const ready = unitsAt(assessment, queue.work.map(({ ref }) => ref).filter(present));
  const elsewhere = new Set(queue.waiting.map(({ ref }) => ref));
  const later = units
    .filter(({ verdict }) => !verdict.offered)
    .sort((a, b) => Number(b.facts.inFlight) - Number(a.facts.inFlight));
  const open = [...ready, ...later].filter(
    ({ ref, verdict, relevant }) => relevant && !elsewhere.has(ref) && !WITHOUT_ROW.includes(verdict.standing),
  );
  if (open.length === 0) return [];
  const rows = open.slice(0, MAX_ROWS).map((unit) => row(unit, policiesOf(unit.facts, assessment)));
  const rest = [...groupBy(open.slice(MAX_ROWS), ({ verdict }) => BADGES[verdict.standing].label)].map(
    ([label, group]) => `${group.length} ${label}`,
  );
  return [
    ...alignedTable([HEADER.map((name): Cell => [name, 'bold']), ...rows], paint),
    ...(rest.length > 0 ? [paint(`… and ${rest.join(', ')} in the envelope`, 'dim')] : []),
  ];
}

export function designSection(assessment: Assessment, paint: Paint): string[] {
  const ideas = assessment.units
    .filter(({ verdict }) => verdict.standing === 'needs-design')
    .map(({ id, facts, verdict }) => {
      const command = verdict.offered && shortCommand(verdict, policiesOf(facts, assessment));
      return command === null ? id : `${id} (${command})`;
    });
  return ideas.length === 0 ? [] : [`${paint('Design candidates', 'bold')}  ${paint(formatList(ideas))}`];
}
