import type { AssessedUnit, Assessment } from '../../model/assessment.js';
import { cite } from '../../model/diagnostics.js';
import type { Facts } from '../../model/facts.js';
import { runBlockersOf } from '../run.js';
import type { ExplanationStep } from './explanation.js';

export function runSteps(assessment: Assessment): ExplanationStep[] {
  const obstacle = assessment.facts.setup?.obstacle;
  return runBlockersOf(assessment).map(({ id, detail }) => ({
    unit: null,
    command: id === obstacle?.id ? obstacle.remedy.text : null,
    branch: null,
    detail,
    ready: true,
  }));
}

/** What a person can do at once, whatever the unit's dependencies. */
function* chores(assessed: AssessedUnit): Generator<string> {
  const { id, unit, step, crash, faults, facts, edges, stranded } = assessed;
  if (crash && !crash.resume) yield `look at ${crash.branch ?? 'the detached HEAD'}: ${crash.cause ?? crash.evidence}`;
  for (const { detail } of faults) yield detail;
  if (stranded) yield `open a new PR for the commits that are stranded on ${stranded.name}, or drop them`;
  if (assessed.merged) return;
  if (unit.shelved) {
    const orDrop = assessed.awaitedBy.length > 0 ? ', or remove the dependencies on it' : '';
    yield `${cite(facts.origins.shelving)}: ${id} ${step.why}: give it a status to take it up again${orDrop}`;
  } else if (unit.defect) {
    yield `${cite(facts.origins.status)}: ${id} ${unit.defect.why}: ${unit.defect.remedy}`;
  }
  if (step.verb === undefined && step.blocker) yield step.blocker.detail;
  for (const blocker of assessed.gated ? [] : assessed.blockers) if (blocker.kind === 'gate') yield blocker.detail;
  for (const issue of edges.openIssues) yield `close issue ${issue}, which ${id} waits for`;
}

export function unitSteps(assessed: AssessedUnit, { setup }: Facts): ExplanationStep[] {
  const { id, unit, step, why, crash, command, turn, busy, facts } = assessed;
  const byHand = (detail: string, ready = true) => ({ unit: id, command: null, branch: null, detail, ready });
  const steps: ExplanationStep[] = [...chores(assessed)].map((detail) => byHand(detail));
  const explained = assessed.merged || unit.shelved || assessed.faulty || (step.verb === undefined && step.blocker);
  if (command) {
    const ready = turn !== null && !setup?.obstacle;
    const branch = crash?.branch ?? facts.branch?.name ?? null;
    steps.push({ unit: id, command: command.text, branch, detail: `${id} ${ready && !crash ? step.why : why}`, ready });
  } else if (!explained && !assessed.stepCommand) {
    steps.push(byHand(`${id} ${step.why}`, assessed.waitsFor.length === 0 && !crash && !busy));
  }
  return steps;
}
