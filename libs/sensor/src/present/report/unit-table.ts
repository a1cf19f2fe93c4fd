import type { AssessedUnit, Assessment } from '../../model/assessment.js';
import { count, some } from '../../util/words.js';
import { openPhases } from '../envelope/unit-entry.js';
import { alignedTable, type Cell, type Paint } from '../text/terminal.js';

const MAX_ROWS = 40;

export function statusText(unit: AssessedUnit): string {
  const { status, merged } = unit;
  if (merged) return 'merged';
  const { all, current } = openPhases(unit);
  return status === 'in-progress' && current ? `${status} ${current.id}/${all.length}` : (unit.unit.shelved ?? status);
}

function pullCell({ pr }: AssessedUnit): Cell {
  if (!pr) return '—';
  const { pull } = pr;
  const state = pull?.state === 'open' ? `CI ${pull.ci ?? 'unknown'}` : (pull?.state ?? '');
  return [`#${pr.number} ${state}`, pull?.ci === 'red' ? 'red' : undefined];
}

function nextCell({ standing, why, command, turn, crash, unit }: AssessedUnit): Cell {
  if (crash && !command) return ['a person looks at its branch', 'yellow'];
  if (standing === 'faulty') return [unit.defect?.why ?? 'its roadmap row needs repair', 'red'];
  if (!command || standing === 'working' || standing === 'dormant')
    return [why, standing === 'needs-input' ? 'yellow' : undefined];
  if (turn === null) return standing === 'blocked' ? [`then ${command.text}`, 'dim'] : command.text;
  return [command.text, turn === 'gated' ? undefined : 'green'];
}

/** Units in flight, then those that can start, then the others. */
const attention = ({ inFlight, dormant, turn, edges }: AssessedUnit) =>
  dormant ? 4 : inFlight ? 0 : turn === 'startable' ? 1 : edges.unmet.length === 0 ? 2 : 3;

/** Every unit that is past design and not merged. */
export function unitTable({ units }: Assessment, paint: Paint): string[] {
  const open = units
    .filter(({ merged, status }) => !merged && status !== 'idea')
    .sort((a, b) => attention(a) - attention(b));
  if (open.length === 0) return [];
  const header = ['Unit', 'Status', 'Deps unmet', 'PR', 'Next gate'].map((name): Cell => [name, 'bold']);
  const row = (unit: AssessedUnit): Cell[] => [
    unit.id,
    statusText(unit),
    some(unit.edges.unmet, 2) || '—',
    pullCell(unit),
    nextCell(unit),
  ];
  const rest =
    open.length > MAX_ROWS ? [paint(`… and ${count(open.length - MAX_ROWS, 'more unit')} in the envelope`, 'dim')] : [];
  return [...alignedTable([header, ...open.slice(0, MAX_ROWS).map(row)], paint), ...rest];
}
