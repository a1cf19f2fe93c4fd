import type { Assessment, Unit } from '../assessment.js';
import { count, some } from '../words.js';
import { alignedTable, type Cell, type Paint } from './terminal.js';

const MAX_ROWS = 40;

export function statusText({ status, merged, facts }: Unit): string {
  if (merged) return 'merged';
  const ledger = facts.documents?.phases;
  return status === 'in-progress' && ledger?.current
    ? `${status} ${ledger.current.id}/${ledger.phases.length}`
    : (facts.shelved ?? status);
}

function pullCell({ facts: { pr } }: Unit): Cell {
  if (!pr) return '—';
  const { pull } = pr;
  const state = pull?.state === 'open' ? `CI ${pull.ci ?? 'unknown'}` : (pull?.state ?? '');
  return [`#${pr.number} ${state}`, pull?.ci === 'red' ? 'red' : undefined];
}

function gateCell({ step, edges, blockers, gated, verdict, startable, inFlight }: Unit): Cell {
  if (verdict === 'AMBIGUOUS') return ['a person looks at its branch', 'yellow'];
  if (step.command === null) return [step.why, step.blocker ? 'yellow' : undefined];
  if (blockers.some(({ kind }) => kind === 'substrate') && !inFlight) return ['its roadmap row needs repair', 'red'];
  if (edges.unmet.length > 0 && !gated) return [`then ${step.command}`, 'dim'];
  return [step.command, startable || inFlight ? 'green' : undefined];
}

/** Units in flight, then those that can start, then the others. */
const attention = ({ inFlight, startable, edges }: Unit) =>
  inFlight ? 0 : startable ? 1 : edges.unmet.length === 0 ? 2 : 3;

/** Every unit that is past design and not merged. */
export function unitTable({ units }: Assessment, paint: Paint): string[] {
  const open = units
    .filter(({ merged, status }) => !merged && status !== 'idea')
    .sort((a, b) => attention(a) - attention(b));
  if (open.length === 0) return [];
  const header = ['Unit', 'Status', 'Deps unmet', 'PR', 'Next gate'].map((name): Cell => [name, 'bold']);
  const rows = open
    .slice(0, MAX_ROWS)
    .map((unit): Cell[] => [
      unit.id,
      statusText(unit),
      some(unit.edges.unmet, 2) || '—',
      pullCell(unit),
      gateCell(unit),
    ]);
  const rest =
    open.length > MAX_ROWS ? [paint(`… and ${count(open.length - MAX_ROWS, 'more unit')} in the envelope`, 'dim')] : [];
  return [...alignedTable([header, ...rows], paint), ...rest];
}
