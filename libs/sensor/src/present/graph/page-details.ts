// What `next`, `plan` and `explain` say, as the plain data that the page shows beside the graph.
import type { Details, Explanation, Fact, Item } from '@workflow-status/graph-page';
import path from 'node:path';
import { isRootCause } from '../../decide/graph/waves.js';
import { placeOf, type Place } from '../../decide/next/place.js';
import { queueOf } from '../../decide/next/queue.js';
import { unitNotes } from '../../decide/unit/notes.js';
import type { AssessedUnit, Assignment, BusyEntry, Errand } from '../../model/assessment.js';
import type { Facts } from '../../model/facts.js';
import type { Reading } from '../../model/reading.js';
import { present } from '../../util/collections.js';
import type { Fact as ReadFact } from '../explain/explanation.js';
import { sourceText } from '../explain/source-text.js';
import { unitSteps } from '../explain/steps.js';
import { unitFacts } from '../explain/unit-facts.js';
import { planOf } from '../plan/make-plan.js';
import { forgeNotes } from '../run.js';

/** The page shows the id above the sentence. */
const about = (unit: AssessedUnit | null, other: string | null, why: string): Item => ({
  subject: unit?.index ?? other,
  why: unit && why.startsWith(`${unit.id} `) ? why.slice(unit.id.length + 1) : why,
});

const waitingItem = ({ unit, subject, why, need }: Errand): Item => ({ ...about(unit, subject, why), need });

const workingItem = ({ index, unit, branch, why }: BusyEntry): Item => ({
  subject: index ?? unit ?? branch,
  why,
  hints: unit !== null && branch !== null ? [`on ${branch}`] : [],
});

function readyItem({ unit, action, command, why, urgent }: Assignment, place: Place): Item {
  const { branch, worktree, createFrom, updateFrom } = place;
  const where = [
    branch && !why.endsWith(branch) ? `on ${createFrom ? `a new branch ${branch}, from ${createFrom}` : branch}` : null,
    // The whole path would tell of the machine, and differ between two copies of a repository.
    worktree && `checked out in ${path.basename(worktree)}/`,
    updateFrom && `after merging ${updateFrom}`,
    ...Object.entries(command.env ?? {}).map(([name, value]) => `with ${name}=${value}`),
  ];
  return {
    ...about(unit, action.issue === null ? null : `#${action.issue}`, why),
    command: command.text,
    urgent,
    hints: where.filter(present),
  };
}

const factOf = ({ text, source }: ReadFact): Fact =>
  source.file === null
    ? { text, source: sourceText(source), branch: null, url: source.url }
    : { text, source: sourceText({ ...source, branch: null }), branch: source.branch, url: source.url };

const explanationOf = (unit: AssessedUnit, facts: Facts): Explanation => ({
  status: unit.status,
  why: unit.why,
  rootCause: isRootCause(unit),
  facts: unitFacts(unit, facts).map(factOf),
  steps: unitSteps(unit, facts).map(({ command, branch, detail, ready }) => ({
    command,
    detail: branch === null || detail.endsWith(branch) ? detail : `${detail}, on ${branch}`,
    ready,
  })),
  notes: [...unitNotes(unit, facts).map(({ text }) => text), ...forgeNotes(facts)],
});

export function detailsOf({ assessment, envelope: { summary, needs_input } }: Reading): Details {
  const { facts, units } = assessment;
  const { waiting, busy, work } = queueOf(assessment);
  const { unscheduled, overlaps, notes } = planOf(assessment);
  const place = placeOf(assessment);
  const byId = new Map(units.map(({ id, index }) => [id, index]));
  return {
    repository: { name: facts.git.name ?? 'No repository', commit: facts.git.head },
    summary,
    question: needs_input && { text: needs_input.question, options: needs_input.options },
    waiting: waiting.map(waitingItem),
    working: busy.map(workingItem),
    ready: work.map((item) => readyItem(item, place(item))),
    unscheduled: unscheduled.map(({ id, detail }) => ({ subject: byId.get(id) ?? id, why: detail })),
    overlaps: overlaps.map(({ branches, files }) => ({ branches: branches.map(({ branch }) => branch), files })),
    notes,
    explanations: units.map((unit) => explanationOf(unit, facts)),
  };
}
