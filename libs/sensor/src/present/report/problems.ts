// The foot of the report. Each problem is said in one place.
import type { AssessedUnit, Assessment } from '../../model/assessment.js';
import { position, type Found } from '../../model/diagnostics.js';
import { joinPath } from '../../model/paths.js';
import { reviewDetailsOf } from '../../model/reviews.js';
import { groupBy, present, unique } from '../../util/collections.js';
import { count, formatList } from '../../util/words.js';
import { allNotes, planOfUnit } from '../run.js';
import { section } from '../text/sections.js';
import type { Paint, Tone } from '../text/terminal.js';
import { firstFew } from './first-few.js';

const MAX_LINES = 4;

function list(title: string, lines: readonly string[], paint: Paint, where = 'in the envelope', tone?: Tone) {
  const shown = firstFew(lines, { most: MAX_LINES, where }, (few) => few.map((line) => paint(line, tone)), paint);
  return section(title, shown, paint);
}

/** Whether a diagnostic says what is wrong with a faulty unit. */
export function isDiagnosed({ ref, facts, verdict }: AssessedUnit, assessment: Assessment): boolean {
  const { diagnostics } = assessment;
  const { dir } = planOfUnit(facts, assessment.facts);
  const { source, paths } = facts.unit;
  const isOwn = ({ unit, item: { file, line } }: Found) =>
    unit === ref ||
    (file === joinPath(dir, source.file) && line === source.line) ||
    paths.some((path) => file.startsWith(joinPath(dir, path)));
  return verdict.standing === 'faulty' && diagnostics.some(isOwn);
}

/** Those that neither a job for a person nor a diagnostic repeats. Every fault of the graph has a diagnostic. */
export function blockerSection({ units, queue, blockers, checkedOut }: Assessment, paint: Paint): string[] {
  const asked = new Set(queue.waiting.map(({ ref }) => ref));
  const ofUnits = units.flatMap(({ id, ref, verdict: { holds, laterHolds } }) =>
    [...holds.slice(asked.has(ref) ? 1 : 0), ...laterHolds].flatMap(({ blocker, standing }) =>
      blocker && standing !== 'faulty' ? `${id}: ${blocker.detail}` : [],
    ),
  );
  const ofCheckout = blockers.filter(({ id }) => checkedOut === null && id === 'review-kit');
  return list('Blockers', [...ofUnits, ...ofCheckout.map(({ id, detail }) => `${id}: ${detail}`)], paint);
}

function* signals({ units, issues, facts, recommendation: { command } }: Assessment): Generator<string> {
  const reviews = units.map((unit) => ({ id: unit.id, ...reviewDetailsOf(unit.facts) }));
  const auditReason = facts.plans.map(({ overview }) => overview?.recommendations.reason).find(present);
  for (const [label, labelled] of groupBy(issues?.urgent ?? [], ({ label }) => label))
    yield `${label}: ${formatList(
      labelled.map(({ number, title }) => `#${number} ${title}`),
      2,
    )}`;
  const findings = reviews.flatMap(({ id, findings }) => {
    const open = findings.map((finding) => finding.id);
    return open.length > 0 ? `${id} (${formatList(open)})` : [];
  });
  if (findings.length > 0) yield `open findings: ${formatList(findings)}`;
  const untriaged = issues?.untriaged.map((number) => `#${number}`) ?? [];
  const homeless = [...reviews.flatMap(({ pendingTriage }) => pendingTriage), ...(issues?.postponed ?? [])];
  const toTriage = [
    ...(untriaged.length > 0 ? [`${count(untriaged.length, 'issue')} (${formatList(untriaged)})`] : []),
    ...(homeless.length > 0 ? [`${count(homeless.length, 'finding')} with no destination`] : []),
  ];
  if (toTriage.length > 0) yield `to triage: ${toTriage.join(', ')}`;
  if (auditReason) yield `product audit is due: ${auditReason}`;
  // The table has each unit's own command already.
  const listed = new Set([command.text, ...units.map((unit) => unit.verdict.command?.text)]);
  const suggested = reviews.flatMap(({ suggestions }) => suggestions.map(({ command }) => command));
  const others = unique(suggested).filter((text) => !listed.has(text));
  if (others.length > 0) yield `also suggested: ${formatList(others)}`;
}

/** There is one line for each kind, so none need be left out. */
export const signalSection = (assessment: Assessment, paint: Paint): string[] =>
  section(
    'Signals',
    [...signals(assessment)].map((line) => paint(line)),
    paint,
  );

/** Errors first. Too many to list are listed by kind. */
export function documentSection({ diagnostics }: Assessment, paint: Paint): string[] {
  const problems = diagnostics
    .filter(({ item }) => item.code !== 'roadmap-unusable')
    .sort((a, b) => Number(b.item.severity === 'error') - Number(a.item.severity === 'error'));
  const distinct = groupBy(problems, ({ fault, item }) => fault ?? item);
  const groups = distinct.size > MAX_LINES + 1 ? groupBy(problems, ({ item }) => item.code) : distinct;
  const lines = [...groups.values()].flatMap(([first, ...alike]) => {
    const more = alike.length > 0 ? ` (and ${alike.length} more like it)` : '';
    return first ? `${position(first.item)}: ${first.item.severity}: ${first.item.message}${more}` : [];
  });
  return list('Document problems', lines, paint, 'kinds with check');
}

export function reportNotes(assessment: Assessment, paint: Paint): string[] {
  const { degradations, comparison: hint } = assessment;
  const forPeople = allNotes(assessment)
    .filter(({ reach }) => reach !== 'envelope')
    .map(({ text }) => text);
  const lines = unique([
    ...degradations.filter(({ source }) => source === 'hint').map(({ detail }) => detail),
    // A driver that goes round in circles matters more than any assumption.
    ...(hint?.stall ? [hint.stall] : []),
    ...forPeople,
  ]);
  return list('Notes', lines, paint, 'in the envelope', 'dim');
}
