// Everything that could be run now, best first.
import type { NextReason } from '@workflow-status/envelope-schema';
import { actionOf } from '../../model/action.js';
import type { AssessedUnit, Assessment, Candidate, Turn } from '../../model/assessment.js';
import { isIssueBusy } from '../unit/busy.js';
import { spell } from '../unit/spell.js';
import { URGENCY_LABELS } from './issue-signals.js';

export interface Level {
  reason: NextReason;
  candidates: Candidate[];
}

export const aboutNoUnit = (why: string, more: Partial<Candidate> = {}): Candidate => ({
  action: null,
  command: null,
  why,
  unit: null,
  branch: null,
  resume: false,
  urgent: false,
  ...more,
});

/** A unit's own action. */
export function candidateFor(unit: AssessedUnit, urgent = false): Candidate {
  const { id, action, command, crash, step, facts } = unit;
  const why = crash ? `a turn was interrupted on ${crash.branch ?? 'a detached HEAD'}` : `${id} ${step.why}`;
  return { action, command, why, unit, branch: crash?.on ?? facts.branch, resume: crash !== null, urgent };
}

const whoseTurn = ({ units }: Assessment, turn: Turn) => units.filter((unit) => unit.turn === turn);

const candidatesFor = (units: readonly AssessedUnit[]) => units.map((unit) => candidateFor(unit));

const fixedIssues = ({ unit }: AssessedUnit) => (unit.kind === 'fix' ? (unit.issues ?? []) : []);

/** Most urgent first. */
const urgentIssues = ({ issues }: Assessment) =>
  URGENCY_LABELS.flatMap((label) => issues?.urgent.filter((issue) => issue.label === label) ?? []);

function substrate({ facts }: Assessment): Candidate[] {
  const obstacle = facts.setup?.obstacle;
  if (obstacle) {
    const action = actionOf('setup');
    return [aboutNoUnit(obstacle.why, { action, command: spell(action, null, facts) ?? obstacle.remedy })];
  }
  if (facts.git.problem) return [aboutNoUnit('git cannot be read; ask again once that is repaired')];
  return facts.planProblem ? [aboutNoUnit('the roadmap cannot be read; ask again once that is repaired')] : [];
}

function ambiguous({ recovery: { rows } }: Assessment): Candidate[] {
  const [worst] = rows;
  if (worst?.verdict !== 'AMBIGUOUS') return [];
  return [aboutNoUnit(`a person must look at ${worst.branch ?? 'the detached HEAD'} first: ${worst.cause}`)];
}

const resumable = ({ recovery, units }: Assessment) =>
  candidatesFor(
    recovery.rows.flatMap((row) => {
      const unit = units[row.unit ?? -1];
      return unit?.turn === 'resume' && unit.crash === row ? unit : [];
    }),
  );

function inFlight(assessment: Assessment): Candidate[] {
  const isHere = (unit: AssessedUnit) => Number(unit === assessment.checkedOut);
  return candidatesFor(whoseTurn(assessment, 'in-flight').sort((a, b) => isHere(b) - isHere(a)));
}

function startable(assessment: Assessment): Candidate[] {
  const ready = whoseTurn(assessment, 'startable');
  const byIssue = new Map(ready.flatMap((unit) => fixedIssues(unit).map((issue) => [issue, unit] as const)));
  const urgent = new Set(urgentIssues(assessment).flatMap(({ number }) => byIssue.get(number) ?? []));
  const others = (status: string) => ready.filter((unit) => unit.status === status && !urgent.has(unit));
  return [
    ...[...urgent].map((unit) => candidateFor(unit, true)),
    ...candidatesFor([...others('planned'), ...others('defined')]),
  ];
}

function forIssue({ facts }: Assessment, verb: 'triage' | 'plan', issue: number, why: string): Candidate[] {
  if (isIssueBusy(facts, issue)) return [];
  const action = actionOf(verb, { issue });
  return [aboutNoUnit(why, { action, command: spell(action, null, facts) })];
}

/** Those with no command are for a person. */
export function urgentWithoutFix(assessment: Assessment): Candidate[] {
  const { units, issues } = assessment;
  const urgent = urgentIssues(assessment);
  const hasUnit = new Set(urgent.length > 0 ? units.flatMap(fixedIssues) : []);
  const untriaged = new Set(issues?.untriaged);
  return urgent
    .filter(({ number }) => !hasUnit.has(number) && !issues?.declined.has(number))
    .flatMap(({ number, label }) => {
      const [verb, lack] = untriaged.has(number)
        ? (['triage', 'is untriaged'] as const)
        : (['plan', 'has no fix yet'] as const);
      return forIssue(assessment, verb, number, `issue #${number} is labelled ${label} and ${lack}`);
    })
    .map((candidate) => ({ ...candidate, urgent: true }));
}

const untriaged = (assessment: Assessment) =>
  assessment.issues?.untriaged.flatMap((issue) =>
    forIssue(assessment, 'triage', issue, `issue #${issue} is untriaged`),
  ) ?? [];

const spelled = (find: (assessment: Assessment) => Candidate[]) => (assessment: Assessment) =>
  find(assessment).filter(({ command }) => command !== null);

const LEVELS: [NextReason, (assessment: Assessment) => Candidate[]][] = [
  ['blocking', substrate],
  ['blocking', ambiguous],
  ['in-flight', resumable],
  ['in-flight', inFlight],
  ['defined-feature', startable],
  ['defined-feature', (assessment) => candidatesFor(whoseTurn(assessment, 'gated'))],
  ['urgent-issue', spelled(urgentWithoutFix)],
  ['idea', (assessment) => candidatesFor(whoseTurn(assessment, 'idea'))],
  ['urgent-issue', spelled(untriaged)],
];

/** The levels that have a candidate, best first. */
export function rankCandidates(assessment: Assessment): Level[] {
  return LEVELS.map(([reason, find]) => ({ reason, candidates: find(assessment) })).filter(
    ({ candidates }) => candidates.length > 0,
  );
}
