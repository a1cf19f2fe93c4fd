// What several views say about the run as a whole.
import { flatten } from '@workflow-status/roadmap-parser';
import type { AssessedUnit, Assessment } from '../model/assessment.js';
import type { BranchFacts } from '../model/branch.js';
import { whySkipped, type Facts, type PlanFacts } from '../model/facts.js';
import { envelopeNote, reportNote, type Note } from '../model/notes.js';
import type { Policies } from '../model/policies.js';
import type { UnitFacts } from '../model/unit-facts.js';
import { present, unique } from '../util/collections.js';

/** What stops every unit, such as a forge that cannot be read. */
export interface RunBlocker {
  /** `repository-state`, `forge`, `roadmap` or `git`. */
  id: string;
  detail: string;
}

export const runBlockersOf = ({ holds }: Assessment): RunBlocker[] =>
  holds.map(({ code, message }) => ({ id: code, detail: message }));

/** The same for a person, who also needs the file and the remedy where the message lacks them. */
export const explainedRunBlockers = ({ holds }: Assessment): RunBlocker[] =>
  holds.map(({ code, message, source, remedy }) => ({
    id: code,
    detail: remedy === null ? message : `${message} (${source.file}). ${remedy}`,
  }));

const MAX_NOTES = 5;

/** What the answer for some units could not see: the notes about the run, then those about the units. */
export function blindSpots({ notes }: Assessment, units: readonly AssessedUnit[]): string[] {
  const all = [...notes, ...units.flatMap((unit) => unit.notes)];
  const texts = unique(
    all.filter(({ reach }) => reach === 'answer' || reach === 'next').map(({ text }) => flatten(text)),
  );
  if (texts.length <= MAX_NOTES) return texts;
  const rest = texts.length - MAX_NOTES + 1;
  return [...texts.slice(0, MAX_NOTES - 1), `${rest} more notes are in the envelope's workflow_observations`];
}

/** Every note for the report or the envelope, in order. */
export function allNotes({ notes, units, comparison }: Assessment): Note[] {
  return [
    ...notes.filter(({ reach }) => reach !== 'next'),
    ...units.flatMap((unit) => unit.notes),
    ...[comparison?.stall].filter(present).map(reportNote),
    ...[comparison?.divergence].filter(present).map(envelopeNote),
  ];
}

/** A forge that failed is a blocker of the run, and needs no note. */
export const forgeNotes = ({ forge }: Facts): string[] =>
  forge.kind === 'skipped'
    ? [`the forge was not read, since ${whySkipped(forge)}: pull requests and issues are unknown`]
    : [];

export const planOfUnit = ({ planName }: UnitFacts, { plans }: Facts): PlanFacts =>
  plans.find(({ name }) => name === planName) ?? plans[0];

/** The policies of a unit's plan. */
export const policiesOf = (unit: UnitFacts, { facts }: Assessment): Policies => planOfUnit(unit, facts).policies;

/** Whether the run reads the plan of its root and no other, so that every command runs where the run did. */
export const readsOnlyRoot = ({ plans }: Facts): boolean => plans.length === 1 && plans[0].dir === '.';

/** The caller's own branch or detached worktree. */
export const checkoutOf = ({ facts }: Assessment): BranchFacts | undefined => facts.plans[0].branches[0];

/** The folder in which a unit's commands run, unless only the root's plan is read. */
export const cwdOf = (unit: UnitFacts, facts: Facts): { cwd?: string } =>
  readsOnlyRoot(facts) ? {} : { cwd: planOfUnit(unit, facts).folder };
