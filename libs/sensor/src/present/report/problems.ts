// The foot of the report. Each problem is said in one place.
import type { Diagnostic } from '@workflow-status/envelope-schema';
import type { AssessedUnit, Assessment, Conclusion, Queue } from '../../model/assessment.js';
import { position } from '../../model/diagnostics.js';
import { groupBy, unique } from '../../util/collections.js';
import { count, some } from '../../util/words.js';
import { section } from '../text/sections.js';
import type { Paint, Tone } from '../text/terminal.js';
import { firstFew } from './first-few.js';

const MAX_LINES = 4;

function list(title: string, lines: readonly string[], paint: Paint, where = 'in the envelope', tone?: Tone) {
  const shown = firstFew(lines, { most: MAX_LINES, where }, (few) => few.map((line) => paint(line, tone)), paint);
  return section(title, shown, paint);
}

/** Whether a diagnostic says what is wrong with a faulty unit. Every fault of the graph has one. */
export function isDiagnosed({ standing, faults, unit: { source, paths } }: AssessedUnit, { diagnostics }: Assessment) {
  const isOwn = ({ file, line }: Diagnostic) =>
    (file === source.file && line === source.line) || paths.some((path) => file.startsWith(path));
  return standing === 'faulty' && (faults.length > 0 || diagnostics.some(isOwn));
}

/** Those that neither a job for a person nor a diagnostic repeats. */
export function blockerSection({ blockers, units }: Assessment, { waiting }: Queue, paint: Paint): string[] {
  const faults = new Set(units.flatMap((unit) => unit.faults));
  const errands = new Map(waiting.map(({ subject, why }) => [subject, why]));
  const lines = blockers
    .filter((blocker) => blocker.scope !== 'run' && !faults.has(blocker))
    .filter(({ id, detail }) => !errands.get(id)?.includes(detail))
    .map(({ id, detail }) => `${id}: ${detail}`);
  return list('Blockers', lines, paint);
}

function* signals({ units, issues }: Assessment, { recommendations, command }: Conclusion): Generator<string> {
  for (const [label, labelled] of groupBy(issues?.urgent ?? [], ({ label }) => label))
    yield `${label}: ${some(
      labelled.map(({ number, title }) => `#${number} ${title}`),
      2,
    )}`;
  const findings = units.flatMap(({ id, details }) => {
    const open = details().findings.map((finding) => finding.id);
    return open.length > 0 ? `${id} (${some(open)})` : [];
  });
  if (findings.length > 0) yield `open findings: ${some(findings)}`;
  const untriaged = issues?.untriaged.map((number) => `#${number}`) ?? [];
  const homeless = [...units.flatMap((unit) => unit.details().pendingTriage), ...(issues?.postponed ?? [])];
  const toTriage = [
    ...(untriaged.length > 0 ? [`${count(untriaged.length, 'issue')} (${some(untriaged)})`] : []),
    ...(homeless.length > 0 ? [`${count(homeless.length, 'finding')} with no destination`] : []),
  ];
  if (toTriage.length > 0) yield `to triage: ${toTriage.join(', ')}`;
  if (recommendations.reason !== null) yield `product audit is due: ${recommendations.reason}`;
  // The table has each unit's own command already.
  const listed = new Set([command.text, ...units.map((unit) => unit.command?.text)]);
  const suggested = units.flatMap((unit) => unit.details().suggestions.map(({ command }) => command));
  const others = unique(suggested).filter((text) => !listed.has(text));
  if (others.length > 0) yield `also suggested: ${some(others)}`;
}

/** There is one line for each kind, so none need be left out. */
export const signalSection = (assessment: Assessment, conclusion: Conclusion, paint: Paint): string[] =>
  section(
    'Signals',
    [...signals(assessment, conclusion)].map((line) => paint(line)),
    paint,
  );

/** Every row of a cycle has a diagnostic, which begins with its own id. */
const problemOf = (item: Diagnostic) =>
  item.code === 'dependency-cycle' ? item.message.slice(item.message.lastIndexOf('dependency cycle')) : item;

/** Errors first. Too many to list are listed by kind. */
export function documentSection({ diagnostics }: Assessment, paint: Paint): string[] {
  const problems = diagnostics
    .filter(({ code }) => code !== 'roadmap-unusable')
    .sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));
  const distinct = groupBy(problems, problemOf);
  const groups = distinct.size > MAX_LINES + 1 ? groupBy(problems, ({ code }) => code) : distinct;
  const lines = [...groups.values()].flatMap(([first, ...alike]) => {
    const more = alike.length > 0 ? ` (and ${alike.length} more like it)` : '';
    return first ? `${position(first)}: ${first.severity}: ${first.message}${more}` : [];
  });
  return list('Document problems', lines, paint, 'kinds with check');
}

export function noteSection({ notes, degradations, hint }: Conclusion, paint: Paint): string[] {
  const forPeople = notes.filter(({ forDrivers }) => !forDrivers).map(({ text }) => text);
  const lines = unique([
    ...degradations.filter(({ source }) => source === 'hint').map(({ detail }) => detail),
    // A driver that goes round in circles matters more than any assumption.
    ...(hint?.stall ? [hint.stall] : []),
    ...forPeople,
  ]);
  return list('Notes', lines, paint, 'in the envelope', 'dim');
}
