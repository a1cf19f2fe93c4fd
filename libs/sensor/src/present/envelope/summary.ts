import type { Standing } from '@workflow-status/envelope-schema';
import type { AssessedUnit, Assessment } from '../../model/assessment.js';
import { reviewDetailsOf } from '../../model/reviews.js';
import { count, formatList } from '../../util/words.js';
import { policiesOf, runBlockersOf } from '../run.js';
import { openPhases } from './unit-entry.js';

type Name = (unit: AssessedUnit) => string;

/** `07` or `fix #43` where people call units so, and there is one plan. Otherwise the id, since `13` reads as a count. */
function nameOf({ id, facts }: AssessedUnit, assessment: Assessment): string {
  const { kind, key, id: ownId } = facts.unit;
  if (id === ownId && policiesOf(facts, assessment).namesByNumber) return kind === 'fix' ? `fix #${key}` : (key ?? id);
  return /^[\d.]+$/.test(id) ? `unit ${id}` : id;
}

function awaits({ facts, verdict: { mergeReady, step } }: AssessedUnit): string {
  if (mergeReady) return ' and merge-ready';
  if (reviewDetailsOf(facts).entry.review_pending) return ' awaiting review';
  return step.verb === 'audit' && mergeReady !== null ? ' awaiting audit' : '';
}

function progress(unit: AssessedUnit, name: Name): string {
  const { status } = unit.facts;
  const { all, current } = openPhases(unit.facts);
  const at = status === 'in-progress' && current ? ` at ${current.id}/${all.length}` : '';
  return `${name(unit)} ${status}${at}${awaits(unit)}`;
}

/** The standings that get a clause, each with its words for one unit and for several. */
const CLAUSES: [Standing, string, string?][] = [
  ['working', 'being worked on'],
  ['startable', 'startable'],
  ['gated', 'gated'],
  ['blocked', 'blocked'],
  ['faulty', 'faulty'],
  ['needs-design', 'needs design', 'need design'],
  ['dormant', 'dormant'],
];

function clause(units: readonly AssessedUnit[], name: Name, one: string, many = one): string[] {
  if (units.length === 0) return [];
  const names = units.length > 3 ? `${units.length} units` : units.map(name).join(units.length > 2 ? ', ' : ' and ');
  return [`${names} ${units.length === 1 ? one : many}`];
}

function lead(assessment: Assessment): string {
  const { recovery, recommendation } = assessment;
  const ofRun = runBlockersOf(assessment).map(({ id }) => id);
  if (ofRun.length > 0) return `Blocked on ${ofRun.join(' and ')}: `;
  if (recovery.verdict === 'CLEAN') return '';
  const where = recovery.rows[0]?.branch ?? 'the detached HEAD';
  return recovery.verdict === 'AMBIGUOUS'
    ? `A person must look at ${where}: `
    : `A turn was interrupted on ${recommendation.work?.on?.name ?? where}: `;
}

/** The state of the plan in one sentence. */
export function summarise(assessment: Assessment): string {
  const { units, issues, diagnostics, recommendation: next } = assessment;
  const name: Name = (unit) => nameOf(unit, assessment);
  const merged = (kind: string) => units.filter(({ facts }) => facts.merged && facts.unit.kind === kind).length;
  const isFlying = ({ facts, verdict: { standing } }: AssessedUnit) =>
    facts.inFlight && standing !== 'working' && standing !== 'dormant';
  const flying = units.filter(isFlying);
  const others = units.filter((unit) => !isFlying(unit));
  const errors = diagnostics.filter(({ item }) => item.severity === 'error').length;
  const clauses = [
    `${count(merged('feature'), 'feature')}${merged('fix') > 0 ? ` and ${count(merged('fix'), 'fix', 'fixes')}` : ''} merged`,
    ...(flying.length > 0
      ? [
          flying.length > 3
            ? `${flying.length} units in flight`
            : formatList(flying.map((unit) => progress(unit, name))),
        ]
      : []),
    ...CLAUSES.flatMap(([standing, ...words]) =>
      clause(
        others.filter((unit) => unit.verdict.standing === standing),
        name,
        ...words,
      ),
    ),
    ...(issues?.untriaged.length ? [`${count(issues.untriaged.length, 'issue')} pending triage`] : []),
    ...(errors > 0 ? [count(errors, 'document error')] : []),
  ];
  return `${lead(assessment)}${clauses.join(', ')}${next.reason === 'idle' ? `; ${next.why}` : ''}.`;
}
