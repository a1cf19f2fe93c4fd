import { sanitize } from '@workflow-status/roadmap-parser';
import type { Overlap } from '../../model/assessment.js';
import { count, formatList } from '../../util/words.js';
import {
  elide,
  elidedLines,
  noteSection,
  paragraphs,
  runBlockerSection,
  section,
  type TextOptions,
} from '../text/sections.js';
import { standingCell } from '../text/standings.js';
import { alignedTable, painter, type Cell, type Paint } from '../text/terminal.js';
import type { Plan, PlannedUnit, StartableUnit, UnscheduledUnit } from './plan.js';

const MAX_UNITS = 200;
const MAX_ROWS = 20;

const table = <T>(items: readonly T[], row: (item: T) => Cell[], paint: Paint) =>
  elidedLines(elide(items, MAX_ROWS, 0), (shown) => alignedTable(shown.map(row), paint), paint);

const placed = (command: string, cwd = '.') => (cwd === '.' ? command : `${command} # in ${cwd}/`);

function headline({ units, waves, unscheduled, critical_path: path, run_blockers }: Plan, paint: Paint): string[] {
  const left = unscheduled.length > 0 ? `, and ${unscheduled.length} unscheduled` : '';
  if (units.length === 0 && left === '') return run_blockers.length > 0 ? [] : ['Nothing is left to plan.'];
  const { head, omitted, tail } = elide(path.map(sanitize), 8, 2);
  const shown = [...head, ...(omitted > 0 ? [`… ${omitted} more`] : []), ...tail];
  return [
    `${count(units.length, 'unit')} in ${count(waves.length, 'wave')}${left}.`,
    ...(path.length > 1 ? [`${paint('Critical path (*):', 'bold')} ${shown.join(' → ')}`] : []),
  ];
}

function waveTable({ units, critical_path: path }: Plan, paint: Paint): string[] {
  if (units.length === 0) return [];
  const row = (
    { id, wave, standing, why, command, cwd, offered, waits_for }: PlannedUnit,
    at: number,
    all: PlannedUnit[],
  ): Cell[] => [
    [all[at - 1]?.wave === wave ? '' : String(wave), 'bold'],
    `${sanitize(id)}${path.length > 1 && path[wave - 1] === id ? ' *' : ''}`,
    standingCell(standing),
    offered && command !== null && waits_for.length === 0 ? placed(command, cwd) : [why, 'dim'],
  ];
  const header = ['Wave', 'Unit', 'State', 'Next'].map((name): Cell => [name, 'bold']);
  const { head, omitted } = elide(units, MAX_UNITS, 0);
  return [
    ...alignedTable([header, ...head.map(row)], paint),
    ...(omitted > 0 ? [paint(`… and ${omitted} more in --json`, 'dim')] : []),
  ];
}

const startableRow = ({ id, command, cwd, unblocks, frees }: StartableUnit): Cell[] => [
  sanitize(id),
  [placed(command, cwd), 'green'],
  `unblocks ${unblocks ?? 'an unknown number'}${frees.length > 0 ? ` (at once: ${formatList(frees.map(sanitize))})` : ''}`,
];

const unscheduledRow = ({ id, reason, detail }: UnscheduledUnit): Cell[] => [
  sanitize(id),
  [detail, reason === 'roadmap-fault' ? 'red' : undefined],
];

function overlapRow({ branches, files, conflict }: Overlap): Cell[] {
  const names = branches.map(({ branch }) => branch);
  const who = names.length === 2 ? `${names.join(' and ')} both` : `${formatList(names, 4)} all`;
  const outcome = conflict === null ? '' : conflict ? ', and conflict' : ', and merge cleanly';
  return [
    [`${who} change ${formatList(files)}${outcome}`, conflict ? 'red' : conflict === null ? 'yellow' : undefined],
  ];
}

/** A plan as text for a terminal. The startable units that unblock most come first. */
export function renderPlan(plan: Plan, { color = false }: TextOptions = {}): string {
  const paint = painter(color);
  const startable = plan.startable.toSorted((a, b) => (b.unblocks ?? 0) - (a.unblocks ?? 0));
  return paragraphs([
    runBlockerSection(plan.run_blockers, paint),
    headline(plan, paint),
    waveTable(plan, paint),
    section('Startable now', table(startable, startableRow, paint), paint),
    section('Overlapping branches', table(plan.overlaps, overlapRow, paint), paint),
    section('Unscheduled', table(plan.unscheduled, unscheduledRow, paint), paint),
    noteSection(plan.notes, paint),
  ]);
}
