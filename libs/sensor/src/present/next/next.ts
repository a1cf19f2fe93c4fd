import { flatten, sanitize } from '@workflow-status/roadmap-parser';
import { placeOf } from '../../decide/next/place.js';
import { queueOf } from '../../decide/next/queue.js';
import type { Assessment, Assignment, Outlook } from '../../model/assessment.js';
import type { Reading } from '../../model/reading.js';
import { describe } from '../../model/unit.js';
import { OptionError } from '../../options/options.js';
import { choose, namesIn } from '../../options/settings.js';
import { pickUnit, unitHere } from '../pick-unit.js';
import { runBlockersOf, withRemedy } from '../run.js';
import type { NextAnswer, WorkItem } from './answer.js';
import { fit } from './fit.js';
import { summaryOf } from './summary.js';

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
const OTHERS_LISTED = 10;
const KEY_LENGTH = 10;

const OUTLOOKS: Outlook[] = ['blocked', 'work', 'wait', 'person', 'done'];

/** The outlooks that the values of `--fail-on` name. @throws OptionError */
export const outlooksIn = (lists: readonly string[] = []): Outlook[] =>
  namesIn(lists).map((name) => choose('--fail-on', name, OUTLOOKS));

function keyOf({ command, action, unit, branch }: Assignment): string {
  const { state, headSha, ci, draft, mergeable, review } = unit?.pr?.pull ?? {};
  const { dirty = [], contents = [] } = branch?.worktree ?? {};
  // A branch with no commit of its own has done nothing, wherever it starts.
  const tip = branch?.commits.length ? branch.tip : null;
  const plan = unit && [describe(unit.unit), ...unit.facts.planTexts()];
  // Loading this module costs a run that prints no key several milliseconds.
  const hash = process.getBuiltinModule('node:crypto').createHash('sha256');
  hash.update(JSON.stringify([command.text, action, plan, tip, [state, headSha, ci, draft, mergeable, review], dirty]));
  for (const bytes of contents) hash.update(`${bytes.length}:`).update(bytes);
  return hash.digest('hex').slice(0, KEY_LENGTH);
}

export function workItems(assessment: Assessment, work: readonly Assignment[]): WorkItem[] {
  const place = placeOf(assessment);
  return work.map((item) => {
    const { unit, action, command, why, resume } = item;
    const { branch, worktree, createFrom, updateFrom } = place(item);
    return {
      unit: unit?.id ?? (action.issue === null ? null : `#${action.issue}`),
      action: action.verb,
      command: command.text,
      ...(command.env && { env: command.env }),
      tier: command.tier,
      why: sanitize(why),
      resume,
      branch,
      worktree,
      create_from: createFrom,
      update_from: updateFrom,
      key: keyOf(item),
    };
  });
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
  const findable = !facts.planProblem && !(here && facts.git.problem);
  const only = !findable ? null : here ? unitHere(assessment) : unit === undefined ? null : pickUnit(assessment, unit);
  const queue = queueOf(assessment, only);
  const { outlook, work, waiting, busy, checking, blocked } = queue;
  const others = Math.max(limit, OTHERS_LISTED);
  const answer: NextAnswer = {
    outlook,
    summary: summaryOf(assessment, queue, only),
    work: workItems(assessment, work.slice(0, limit)),
    waiting: waiting
      .slice(0, others)
      .map(({ subject, need, why, since }) => ({ unit: subject, need, why: flatten(why), since })),
    busy: busy.slice(0, others).map(({ unit, branch, why }) => ({ unit, branch, why })),
    blockers: runBlockersOf(assessment).map((blocker) => ({ id: blocker.id, detail: withRemedy(blocker, facts) })),
    counts: {
      work: work.length,
      waiting: waiting.length,
      busy: busy.length,
      checking: checking.length,
      blocked: blocked.length,
      merged: (only ? [only] : units).filter(({ merged }) => merged).length,
    },
  };
  return wanted === undefined ? fit(answer) : answer;
}
