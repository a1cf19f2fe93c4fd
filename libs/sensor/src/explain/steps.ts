import type { Assessment, Unit } from '../assessment.js';
import { rankCandidates } from '../decide/rank-candidates.js';
import { stateLedgerRemedy } from '../decide/run-blockers.js';
import { cite } from '../decide/blocker.js';
import { runBlockersOf, type Card } from '../views/board.js';
import { roadmapFaults } from '../views/position.js';
import type { ExplanationStep } from './explanation.js';

/** The units whose command the sensor would recommend, were nothing else ahead of it. */
export function runnableUnits(assessment: Assessment): ReadonlySet<Unit | null> {
  if (stateLedgerRemedy(assessment.facts) !== null) return new Set();
  return new Set(rankCandidates(assessment).flatMap(({ candidates }) => candidates.map(({ unit }) => unit)));
}

export function runSteps(assessment: Assessment): ExplanationStep[] {
  return runBlockersOf(assessment).map(({ id, detail }) => ({
    unit: null,
    command: id === 'repository-state' ? stateLedgerRemedy(assessment.facts) : null,
    branch: null,
    detail,
    ready: true,
  }));
}

/** What a person can do at once, whatever the unit's dependencies. */
function* chores({ unit, crash, issues, awaitedBy }: Card): Generator<string> {
  const { id, step, facts } = unit;
  if (crash?.verdict === 'AMBIGUOUS') yield `look at ${crash.branch}: ${crash.cause}`;
  for (const { detail } of roadmapFaults(unit)) yield detail;
  if (unit.merged) return;
  if (facts.shelved) {
    const orDrop = awaitedBy.length > 0 ? ', or remove the dependencies on it' : '';
    yield `${cite(facts.source)}: ${id} ${step.why}: give it a status to take it up again${orDrop}`;
  } else if (!facts.source.row.safe) {
    yield `${cite(facts.source)}: ${id} ${step.why}: use only letters, digits, '.', '_' and '-'`;
  }
  if (step.blocker) yield step.blocker.detail;
  for (const blocker of unit.gated ? [] : unit.blockers) if (blocker.kind === 'gate') yield blocker.detail;
  for (const issue of issues) yield `close issue ${issue}, which ${id} waits for`;
}

export function unitSteps(card: Card, runnable: ReadonlySet<Unit | null>): ExplanationStep[] {
  const { unit, crash, command } = card;
  const { id, step, facts } = unit;
  const byHand = (detail: string, ready = true) => ({ unit: id, command: null, branch: null, detail, ready });
  const steps: ExplanationStep[] = [...chores(card)].map((detail) => byHand(detail));
  if (command !== null) {
    const branch = crash?.branch ?? facts.branch;
    const ready = runnable.has(unit);
    steps.push({ unit: id, command, branch, detail: `${id} ${ready && !crash ? step.why : card.why}`, ready });
  } else if (step.command === null && !step.blocker && !unit.merged && !facts.shelved && facts.source.row.safe) {
    steps.push(byHand(`${id} ${step.why}`, card.waitsFor.length === 0 && !crash));
  }
  return steps;
}
