// The order in which units are offered.
import type { Recovery } from '@workflow-status/crash-recovery';
import type { CrashRow, Eligibility, IssueSignals } from '../../model/assessment.js';
import type { UnitFacts, UnitRef } from '../../model/unit-facts.js';
import { countTasks, USUAL_PRIORITY } from '../../model/unit.js';
import { count } from '../../util/words.js';
import { chainLengths } from '../graph/waves.js';
import type { RunState } from '../holds/run-holds.js';
import { URGENCY_LABELS } from '../issue-signals.js';
import type { DecidedUnit, Subject } from '../subject.js';

export interface RankContext {
  run: RunState;
  recovery: Recovery<CrashRow>;
  issues: IssueSignals | null;
}

/** Most urgent first. */
export const urgentIssues = (issues: IssueSignals | null) =>
  URGENCY_LABELS.flatMap((label) => issues?.urgent.filter((issue) => issue.label === label) ?? []);

export const fixedIssues = ({ unit }: UnitFacts) => (unit.kind === 'fix' || unit.isIssue ? (unit.issues ?? []) : []);

/** Where the issue that a unit fixes stands among the urgent ones; -1 when it fixes none of them. */
export const urgencyOf = (unit: UnitFacts, issues: IssueSignals | null): number =>
  urgentIssues(issues).findIndex(({ number }) => fixedIssues(unit).includes(number));

/** The share of ticked tasks from which the rest is mostly checks, such as "run the tests", that nobody came back to tick. */
const NEARLY_ALL = 0.75;

/** Nearly all of it is on the default branch, no branch has the rest, and no unit waits for that. */
function hasOnlyLooseEnds({ unit, action, branch, plan, schedule }: Subject): boolean {
  if (!plan.policies.confirmsShippedWork || action?.verb !== 'build' || branch) return false;
  const { done, total } = countTasks(unit);
  return done > 0 && done >= NEARLY_ALL * total && schedule.awaitedBy.length === 0;
}

/** Work that may have shipped, or been given up, comes after all other work. */
export const ranksLast = (unit: Subject): boolean =>
  !unit.crash && (unit.action?.verb === 'confirm' || unit.history.longUntouched || hasOnlyLooseEnds(unit));

/** Best first, each with its reason. */
const LEVELS: Record<Eligibility, string> = {
  resume: 'an interrupted turn comes first',
  'in-flight': 'work in flight comes before new work',
  startable: 'it can start',
  stacked: 'a stacked unit comes after those whose dependencies have merged',
  gated: 'a review comes after work that can start',
  idea: 'a design comes after work that can be built',
};

/** A score, of which lower is better, and the reason to give for it, if it is worth a word. */
type Mark = [score: number, reason?: string];

type Criterion = (unit: DecidedUnit, context: RankContext & { chains: ReadonlyMap<UnitRef, number> }) => Mark;

const level: Criterion = (unit) => {
  const levels = Object.keys(LEVELS);
  if (ranksLast(unit)) return [levels.length, 'it may be done already or given up, so it comes after all other work'];
  const offered = unit.verdict.offered ?? 'idea';
  return [levels.indexOf(offered), LEVELS[offered]];
};

const urgentFix: Criterion = (unit, { issues }) => {
  const urgency = unit.verdict.offered === 'startable' ? urgencyOf(unit, issues) : -1;
  return urgency < 0 ? [Number.MAX_SAFE_INTEGER] : [urgency, 'it fixes an urgent issue'];
};

const priority: Criterion = ({ unit, plan }) =>
  unit.priority && plan.policies.ranksByImpact
    ? [unit.priority.rank, `its priority is ${unit.priority.name}`]
    : [USUAL_PRIORITY];

const longestChain: Criterion = ({ ref, plan }, { chains }) => {
  const length = plan.policies.ranksByImpact ? (chains.get(ref) ?? 0) : 0;
  return length > 0 ? [-length, `a chain of ${count(length, 'unit')} waits for it`] : [0];
};

/** The first criterion that tells two units apart decides, and ties go by the plan's order. */
const CRITERIA: Criterion[] = [
  level,
  ({ crash }, { recovery }) => [crash ? recovery.rows.indexOf(crash) : 0],
  ({ verdict, checkedOut }) =>
    verdict.offered === 'in-flight' && checkedOut ? [0, 'its branch is checked out here'] : [1],
  urgentFix,
  priority,
  longestChain,
  ({ verdict, status }) =>
    verdict.offered === 'startable' && status !== 'planned' ? [1, 'it still needs a plan'] : [0],
];

export interface Ranked {
  unit: DecidedUnit;
  /** Units of one level share this number. */
  level: number;
  reasons: string[];
}

/** The offered units, best first. */
export function rank(units: readonly DecidedUnit[], context: RankContext): Ranked[] {
  const withChains = { ...context, chains: chainLengths(units) };
  const marked = units
    .filter(({ verdict }) => verdict.offered)
    .map((unit) => ({ unit, marks: CRITERIA.map((criterion) => criterion(unit, withChains)) }));
  const compare = (a: readonly Mark[], b: readonly Mark[]) =>
    a.map(([score], at) => score - (b[at]?.[0] ?? 0)).find((difference) => difference !== 0) ?? 0;
  return marked
    .sort((a, b) => compare(a.marks, b.marks))
    .map(({ unit, marks }) => ({
      unit,
      level: marks[0]?.[0] ?? 0,
      reasons: marks.flatMap(([, reason]) => reason ?? []),
    }));
}
