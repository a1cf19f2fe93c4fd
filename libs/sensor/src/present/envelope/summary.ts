import type { Standing } from '@workflow-status/envelope-schema';
import type { AssessedUnit, Assessment, Recommendation } from '../../model/assessment.js';
import { count, some } from '../../util/words.js';
import { runBlockersOf } from '../run.js';
import { openPhases } from './unit-entry.js';

/** `07`, or `fix #43`. */
export const shortName = ({ id, unit: { kind, key } }: AssessedUnit): string =>
  kind === 'fix' ? `fix #${key}` : (key ?? id);

function awaits({ mergeReady, step, gated }: AssessedUnit, reviewPending: boolean | null): string {
  if (mergeReady) return ' and merge-ready';
  if (reviewPending) return ' awaiting review';
  return step.verb === 'audit' && mergeReady !== null && !gated ? ' awaiting audit' : '';
}

function progress(unit: AssessedUnit): string {
  const { all, current } = openPhases(unit);
  const at = unit.status === 'in-progress' && current ? ` at ${current.id}/${all.length}` : '';
  return `${shortName(unit)} ${unit.status}${at}${awaits(unit, unit.details().entry.review_pending)}`;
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

function clause(units: readonly AssessedUnit[], one: string, many = one): string[] {
  if (units.length === 0) return [];
  const names =
    units.length > 3 ? `${units.length} units` : units.map(shortName).join(units.length > 2 ? ', ' : ' and ');
  return [`${names} ${units.length === 1 ? one : many}`];
}

function lead(assessment: Assessment, next: Recommendation): string {
  const { recovery } = assessment;
  const ofRun = runBlockersOf(assessment).map(({ id }) => id);
  if (ofRun.length > 0) return `Blocked on ${ofRun.join(' and ')}: `;
  if (recovery.verdict === 'CLEAN') return '';
  const where = recovery.rows[0]?.branch ?? 'the detached HEAD';
  return recovery.verdict === 'AMBIGUOUS'
    ? `A person must look at ${where}: `
    : `A turn was interrupted on ${next.branch?.name ?? where}: `;
}

/** The state of the plan in one sentence. */
export function summarise(assessment: Assessment, next: Recommendation): string {
  const { units, issues, diagnostics } = assessment;
  const merged = (kind: string) => units.filter((unit) => unit.merged && unit.unit.kind === kind).length;
  const isFlying = ({ inFlight, standing }: AssessedUnit) =>
    inFlight && standing !== 'working' && standing !== 'dormant';
  const flying = units.filter(isFlying);
  const others = units.filter((unit) => !isFlying(unit));
  const errors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const clauses = [
    `${count(merged('feature'), 'feature')}${merged('fix') > 0 ? ` and ${count(merged('fix'), 'fix', 'fixes')}` : ''} merged`,
    ...(flying.length > 0 ? [flying.length > 3 ? `${flying.length} units in flight` : some(flying.map(progress))] : []),
    ...CLAUSES.flatMap(([standing, ...words]) =>
      clause(
        others.filter((unit) => unit.standing === standing),
        ...words,
      ),
    ),
    ...(issues?.untriaged.length ? [`${count(issues.untriaged.length, 'issue')} pending triage`] : []),
    ...(errors > 0 ? [count(errors, 'document error')] : []),
  ];
  return `${lead(assessment, next)}${clauses.join(', ')}${next.reason === 'idle' ? `; ${next.why}` : ''}.`;
}
