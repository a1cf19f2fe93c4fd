// What `next`, `plan` and `explain` say, as the plain data that the page shows beside the graph.
import type { Details, Explanation, Fact, Item } from '@workflow-status/graph-page';
import path from 'node:path';
import { unitAt, type AssessedUnit, type Assessment } from '../../model/assessment.js';
import { isLeftover } from '../../model/branch.js';
import { isMerge, type About, type Assignment, type BusyEntry, type Checking, type Errand } from '../../model/queue.js';
import type { Reading } from '../../model/reading.js';
import type { UnitFacts } from '../../model/unit-facts.js';
import { present, unique } from '../../util/collections.js';
import type { Fact as ReadFact } from '../explain/explanation.js';
import { sourceText } from '../explain/source-text.js';
import { stepReason, unitSteps } from '../explain/steps.js';
import { unitFacts } from '../explain/unit-facts.js';
import { clauseOf } from '../next/fit.js';
import { summaryOf } from '../next/summary.js';
import { planOf } from '../plan/make-plan.js';
import { blindSpots, forgeNotes } from '../run.js';
import { placesOf } from './graph-data.js';

/** The place of the unit with that id, or else the id. */
const subjectOf = (id: string, { positions }: Assessment): number | string => positions[id] ?? id;

/** The page shows the id above the sentence. */
const about = (item: About & { why: string }, { positions }: Assessment): Item => ({
  subject: item.ref === null ? item.unit : (positions[item.ref] ?? null),
  why: item.ref === null ? item.why : clauseOf(item),
});

const onBranch = (branch: string | null | undefined): string[] => (branch ? [`on ${branch}`] : []);

/** The last commit on one of its branches, or else to its own files. Both are in UTC. */
function lastTouched({ branches, history }: UnitFacts): string | null {
  const dates = branches.filter((branch) => !isLeftover(branch)).map(({ date }) => date);
  return [...dates, history.changedAt].filter(present).sort().at(-1) ?? null;
}

function errandItem(errand: Errand, assessment: Assessment): Item {
  const { ref, need, pr, branch, since, unblocks, conflictsWith } = errand;
  const unit = ref === null ? null : unitAt(assessment, ref);
  return {
    ...about(errand, assessment),
    need,
    merge: isMerge(errand),
    url: pr,
    since: since ?? (unit && lastTouched(unit.facts)),
    hints: onBranch(branch),
    unblocks: { count: unblocks ?? 0, first: placesOf(assessment, unit?.schedule.awaitedBy ?? []) },
    conflicts: conflictsWith.map((id) => subjectOf(id, assessment)),
  };
}

const checkingItem = ({ unit, why, since }: Checking, assessment: Assessment): Item => ({
  subject: subjectOf(unit, assessment),
  why: clauseOf({ unit, why }),
  since,
});

/** The most recently touched comes first, since it is the likeliest to be taken up again. */
const dormantItems = (assessment: Assessment): Item[] =>
  assessment.units
    .filter(({ verdict }) => verdict.standing === 'dormant')
    .map(({ ref, id, verdict, facts }) => ({
      subject: assessment.positions[ref] ?? id,
      why: verdict.why,
      since: lastTouched(facts),
      hints: onBranch(facts.branch?.name),
    }))
    .sort((a, b) => Date.parse(b.since ?? '') - Date.parse(a.since ?? ''));

const workingItem = ({ ref, unit, branch, why }: BusyEntry, assessment: Assessment): Item => ({
  ...about({ ref, unit: unit ?? branch, why }, assessment),
  hints: unit === null ? [] : onBranch(branch),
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

export function detailsOf({ assessment, envelope: { needs_input } }: Reading): Details {
  const { facts, units, queue } = assessment;
  const { unscheduled, overlaps, notes } = planOf(assessment);
  const byId = new Map(units.map(({ id }, index) => [id, index]));
  return {
    repository: { name: facts.git.name ?? 'No repository', commit: facts.git.head },
    summary: summaryOf(assessment, queue),
    question: needs_input && { text: needs_input.question, options: needs_input.options },
    waiting: queue.waiting.map((errand) => errandItem(errand, assessment)),
    working: queue.busy.map((entry) => workingItem(entry, assessment)),
    checking: queue.checking.map((entry) => checkingItem(entry, assessment)),
    ready: queue.work.map((item) => readyItem(item, assessment)),
    dormant: dormantItems(assessment),
    unscheduled: unscheduled.map(({ id, detail }) => ({ subject: byId.get(id) ?? id, why: detail })),
    overlaps: overlaps.map(({ branches, files }) => ({ branches: branches.map(({ branch }) => branch), files })),
    notes: unique([...blindSpots(assessment, units), ...notes]),
    explanations: units.map((unit) => explanationOf(unit, assessment)),
  };
}
