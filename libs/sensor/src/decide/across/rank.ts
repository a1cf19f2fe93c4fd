// The order in which units are offered.
import type { Recovery } from '@workflow-status/crash-recovery';
import type { CrashRow, Eligibility, IssueSignals } from '../../model/assessment.js';
import type { UnitFacts } from '../../model/unit-facts.js';
import type { RunState } from '../holds/run-holds.js';
import { URGENCY_LABELS } from '../issue-signals.js';
import type { DecidedUnit } from '../subject.js';

export interface RankContext {
  run: RunState;
  recovery: Recovery<CrashRow>;
  issues: IssueSignals | null;
}

/** Most urgent first. */
export const urgentIssues = (issues: IssueSignals | null) =>
  URGENCY_LABELS.flatMap((label) => issues?.urgent.filter((issue) => issue.label === label) ?? []);

export const fixedIssues = ({ unit }: UnitFacts) => (unit.kind === 'fix' ? (unit.issues ?? []) : []);

/** Where the issue that a unit fixes stands among the urgent ones; -1 when it fixes none of them. */
export const urgencyOf = (unit: UnitFacts, issues: IssueSignals | null): number =>
  unit.unit.kind === 'fix' ? urgentIssues(issues).findIndex(({ number }) => fixedIssues(unit).includes(number)) : -1;

const LEVELS: readonly Eligibility[] = ['resume', 'in-flight', 'startable', 'gated', 'idea'];

/** Lower is better. The first criterion that tells two units apart decides, and ties go by the plan's order. */
const CRITERIA: ((unit: DecidedUnit, context: RankContext) => number)[] = [
  ({ verdict }) => LEVELS.findIndex((level) => level === verdict.offered),
  ({ crash }, { recovery }) => (crash ? recovery.rows.indexOf(crash) : 0),
  ({ verdict, checkedOut }) => Number(verdict.offered === 'in-flight' && !checkedOut),
  (unit, { issues }) => {
    const urgency = unit.verdict.offered === 'startable' ? urgencyOf(unit, issues) : -1;
    return urgency < 0 ? Number.MAX_SAFE_INTEGER : urgency;
  },
  ({ verdict, status }) => Number(verdict.offered === 'startable' && status !== 'planned'),
];

/** The offered units, best first. */
export function rank(units: readonly DecidedUnit[], context: RankContext): DecidedUnit[] {
  const scored = units
    .filter(({ verdict }) => verdict.offered)
    .map((unit) => ({ unit, scores: CRITERIA.map((criterion) => criterion(unit, context)) }));
  const compare = (a: readonly number[], b: readonly number[]) =>
    a.map((score, at) => score - (b[at] ?? 0)).find((difference) => difference !== 0) ?? 0;
  return scored.sort((a, b) => compare(a.scores, b.scores)).map(({ unit }) => unit);
}
