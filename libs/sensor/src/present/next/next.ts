import { flatten, sanitize } from '@workflow-status/roadmap-parser';
import { unitAt, type Assessment } from '../../model/assessment.js';
import { OUTLOOKS, type Assignment, type Outlook } from '../../model/queue.js';
import type { Reading } from '../../model/reading.js';
import { statusFileOf } from '../../model/status-files.js';
import { unitFingerprint } from '../../model/unit.js';
import { OptionError } from '../../options/options.js';
import { choose, namesIn } from '../../options/settings.js';
import { pickUnit, unitHere } from '../pick-unit.js';
import { blindSpots, explainedRunBlockers } from '../run.js';
import type { NextAnswer, WorkItem } from './answer.js';
import { fit, OTHERS_LISTED } from './fit.js';
import { summaryOf } from './summary.js';
import { waitingItem } from './waiting.js';

/** Whose answer it is, and how much of it to give. */
export interface NextOptions {
  /** Answer for this unit alone: its number, id, slug or branch. */
  unit?: string;
  /** Answer for the unit of this checkout alone. */
  here?: boolean;
  /**
   * How many items of work to list. The other lists hold 10, unless this is more. Without it there are 5, and the
   * answer is cut to stay under 4 kB.
   */
  count?: number | 'all';
}

const DEFAULT_COUNT = 5;

const KEY_LENGTH = 10;

/** The outlooks that the values of `--fail-on` name. @throws OptionError */
export const outlooksIn = (lists: readonly string[] = []): Outlook[] =>
  namesIn(lists).map((name) => choose('--fail-on', name, OUTLOOKS));

function keyOf({ command, action, ref, on: branch }: Assignment, assessment: Assessment): string {
  const unit = ref === null ? null : unitAt(assessment, ref).facts;
  const { state, headSha, ci, draft, mergeable, review } = unit?.pr?.pull ?? {};
  const { dirty = [], dirtyHash = null } = branch?.worktree ?? {};
  // A branch with no commit of its own has done nothing, wherever it starts.
  const tip = branch?.commits.length ? branch.tip : null;
  const plan = unit && [unitFingerprint(unit.unit), ...unit.planTexts];
  const parts = [command.text, action, plan, tip, [state, headSha, ci, draft, mergeable, review], dirty, dirtyHash];
  // Importing this module at the top would cost a run that prints no key several milliseconds.
  return process
    .getBuiltinModule('node:crypto')
    .createHash('sha256')
    .update(JSON.stringify(parts))
    .digest('hex')
    .slice(0, KEY_LENGTH);
}

function workItem(item: Assignment, assessment: Assessment): WorkItem {
  const { unit, action, command, why, resume, place } = item;
  const facts = item.ref === null ? null : unitAt(assessment, item.ref).facts;
  return {
    unit,
    action: action.verb,
    command: command.text,
    ...(command.env && { env: command.env }),
    tier: command.tier,
    why: sanitize(why),
    context: item.context,
    status_file: facts && statusFileOf(facts.unit),
    resume,
    cwd: place.cwd,
    ...(facts?.projects && { projects: [...facts.projects] }),
    branch: place.branch,
    worktree: place.worktree,
    create_from: place.createFrom,
    update_from: place.updateFrom,
    ...(place.stackedOn.length > 0 && { stacked_on: [...place.stackedOn] }),
    key: keyOf(item, assessment),
  };
}

function limitOf(wanted: NextOptions['count'] = DEFAULT_COUNT): number {
  if (wanted === 'all') return Infinity;
  if (Number.isInteger(wanted) && wanted > 0) return wanted;
  throw new OptionError('--count must be a whole number above 0, or all');
}

/** What can run now and side by side, what waits for a person, and who is working. @throws OptionError */
export function next(
  { assessment }: Pick<Reading, 'assessment'>,
  { unit, here = false, count: wanted }: NextOptions = {},
): NextAnswer {
  if (here && unit !== undefined) throw new OptionError('name a unit or pass --here, not both');
  const limit = limitOf(wanted);
  const { facts, units } = assessment;
  // With no plan to find the unit in, the answer is that the run is blocked.
  const findable = facts.plans.some(({ problem }) => !problem) && !(here && facts.git.problem);
  const only = !findable ? null : here ? unitHere(assessment) : unit === undefined ? null : pickUnit(assessment, unit);
  const queue = only?.queue ?? assessment.queue;
  const concerned = only ? [only] : units.filter(({ relevant }) => relevant);
  const { outlook, work, waiting, busy, checking, blocked } = queue;
  const others = Math.max(limit, OTHERS_LISTED);
  const answer: NextAnswer = {
    outlook,
    summary: summaryOf(assessment, queue, only),
    work: work.slice(0, limit).map((item) => workItem(item, assessment)),
    waiting: waiting.slice(0, others).map(waitingItem),
    held: queue.held.map((group) => ({ ...group, example: flatten(group.example) })),
    busy: busy.slice(0, others).map(({ unit, branch, why }) => ({ unit, branch, why })),
    checking: checking.slice(0, others).map(({ unit, why, since }) => ({ unit, why: flatten(why), since })),
    blockers: explainedRunBlockers(assessment),
    notes: blindSpots(assessment, concerned),
    counts: {
      work: work.length,
      waiting: waiting.length,
      busy: busy.length,
      checking: checking.length,
      blocked: blocked.length,
      merged: concerned.filter((item) => item.facts.merged).length,
    },
  };
  return wanted === undefined ? fit(answer) : answer;
}
