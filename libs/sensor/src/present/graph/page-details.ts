// What `next`, `plan` and `explain` say, as the plain data that the page shows beside the graph.
import type { Details, Explanation, Fact, Item } from '@workflow-status/graph-page';
import type { AssessedUnit, Assessment } from '../../model/assessment.js';
import { isMerge, type About, type Assignment, type BusyEntry, type Errand } from '../../model/queue.js';
import type { Reading } from '../../model/reading.js';
import { present } from '../../util/collections.js';
import type { Fact as ReadFact } from '../explain/explanation.js';
import { sourceText } from '../explain/source-text.js';
import { stepReason, unitSteps } from '../explain/steps.js';
import { unitFacts } from '../explain/unit-facts.js';
import { clauseOf } from '../next/fit.js';
import { mergeHints, waitingItem } from '../next/waiting.js';
import { planOf } from '../plan/make-plan.js';
import { forgeNotes } from '../run.js';
import { dayOf } from '../text/sections.js';
import path from 'node:path';

/** The page shows the id above the sentence. */
const about = (item: About & { why: string }, { positions }: Assessment): Item => ({
  subject: item.ref === null ? item.unit : (positions[item.ref] ?? null),
  why: item.ref === null ? item.why : clauseOf(item),
});

const errandItem = (errand: Errand, assessment: Assessment): Item => ({
  ...about(errand, assessment),
  need: errand.need,
  merge: isMerge(errand),
  url: errand.pr,
  hints: [
    ...(errand.branch === null ? [] : [`on ${errand.branch}`]),
    ...(errand.since === null ? [] : [`since ${dayOf(errand.since)}`]),
    ...(isMerge(errand) ? mergeHints(waitingItem(errand)) : []),
  ],
});

const workingItem = ({ ref, unit, branch, why }: BusyEntry, assessment: Assessment): Item => ({
  ...about({ ref, unit: unit ?? branch, why }, assessment),
  hints: unit !== null && branch !== null ? [`on ${branch}`] : [],
});

function readyItem(item: Assignment, assessment: Assessment): Item {
  const { command, resume, urgent } = item;
  const { cwd, branch, worktree, createFrom, updateFrom } = item.place;
  const where = [
    // The reason for resuming a turn names its branch.
    branch && !resume ? `on ${createFrom ? `a new branch ${branch}, from ${createFrom}` : branch}` : null,
    // The whole path would tell of the machine, and differ between two copies of a repository.
    worktree && `checked out in ${path.basename(worktree)}/`,
    updateFrom && `after merging ${updateFrom}`,
    cwd === '.' ? null : `run in ${cwd}/`,
    ...item.context,
    ...Object.entries(command.env ?? {}).map(([name, value]) => `with ${name}=${value}`),
  ];
  return {
    ...about(item, assessment),
    command: command.text,
    urgent,
    hints: where.filter(present),
  };
}

const factOf = ({ text, source }: ReadFact): Fact =>
  source.file === null
    ? { text, source: sourceText(source), branch: null, url: source.url }
    : { text, source: sourceText({ ...source, branch: null }), branch: source.branch, url: source.url };

const explanationOf = (unit: AssessedUnit, assessment: Assessment): Explanation => ({
  status: unit.facts.status,
  why: unit.verdict.why,
  rootCause: unit.schedule.rootCause,
  facts: unitFacts(unit, assessment).map(factOf),
  steps: unitSteps(unit, assessment).map((step) => ({
    command: step.command,
    detail: stepReason(step),
    ready: step.ready,
  })),
  notes: [...unit.notes.map(({ text }) => text), ...forgeNotes(assessment.facts)],
});

export function detailsOf({ assessment, envelope: { summary, needs_input } }: Reading): Details {
  const { facts, units, queue } = assessment;
  const { unscheduled, overlaps, notes } = planOf(assessment);
  const byId = new Map(units.map(({ id }, index) => [id, index]));
  return {
    repository: { name: facts.git.name ?? 'No repository', commit: facts.git.head },
    summary,
    question: needs_input && { text: needs_input.question, options: needs_input.options },
    waiting: queue.waiting.map((errand) => errandItem(errand, assessment)),
    working: queue.busy.map((entry) => workingItem(entry, assessment)),
    ready: queue.work.map((item) => readyItem(item, assessment)),
    unscheduled: unscheduled.map(({ id, detail }) => ({ subject: byId.get(id) ?? id, why: detail })),
    overlaps: overlaps.map(({ branches, files }) => ({ branches: branches.map(({ branch }) => branch), files })),
    notes,
    explanations: units.map((unit) => explanationOf(unit, assessment)),
  };
}
