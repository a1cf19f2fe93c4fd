// Once the default branch has status files that say done, one turn copies them into the plan.
import { actionOf, tierOf, type Command } from '../../model/action.js';
import { holdsWork, isDirty, isLeftover, type BranchFacts } from '../../model/branch.js';
import { pullsOf, type Facts, type PlanFacts } from '../../model/facts.js';
import { isWithin, joinPath } from '../../model/paths.js';
import { withoutPlanWord, withPlanWord } from '../../model/plan-names.js';
import type { Assignment, Errand } from '../../model/queue.js';
import { STATUS_FOLDER, statusFileOf } from '../../model/status-files.js';
import { unique } from '../../util/collections.js';
import { count, formatList } from '../../util/words.js';
import type { DecidedUnit } from '../subject.js';
import { publishing } from '../unit/sentences.js';
import { aboutNoUnit } from './errand.js';
import { anywhereIn } from './place.js';
import type { Team } from './team.js';

const BRANCH = 'chore/record-statuses';

export function isRecordBranch(name: string | null, { branchWord }: PlanFacts): boolean {
  const bare = name !== null && branchWord !== null ? withoutPlanWord(name, branchWord) : name;
  return bare === BRANCH || (bare?.startsWith(`${BRANCH}-`) ?? false);
}

/** Whether someone has begun to record on a branch, and that has not merged. */
const isLive = (branch: BranchFacts, plan: PlanFacts) =>
  isRecordBranch(branch.name, plan) && !isLeftover(branch) && holdsWork(branch);

function freeName({ branches, branchWord }: PlanFacts): string {
  const taken = new Set(branches.map(({ name }) => name));
  const usual = withPlanWord(BRANCH, branchWord, taken);
  let name = usual;
  for (let copy = 2; taken.has(name); copy++) name = `${usual}-${copy}`;
  return name;
}

function commandFor(plan: PlanFacts, units: readonly DecidedUnit[], { forge }: Facts): Command | null {
  if (plan.recordCommand || !units.every(({ wording }) => wording.sentence)) return plan.recordCommand;
  const files = formatList(
    units.map(({ unit }) => statusFileOf(unit)),
    5,
  );
  const where =
    unique(units.map(({ unit }) => unit.source.file).filter((file) => plan.indexFiles.includes(file))).join(', ') ||
    'the plan';
  const then = publishing(forge.kind === 'read' ? 'open' : null);
  const text = `For each file in ${STATUS_FOLDER}/ that says "done" (${files}), mark its unit done in ${where} and delete the file, then commit.${then}`;
  return { text, tier: tierOf('record') };
}

/** The turn, or the job for a person: to merge what was recorded, or to record where there is no command for it. */
export function recording(
  plan: PlanFacts,
  { units: all, run: { facts }, busy }: Team,
): { work: Assignment[]; errands: Errand[] } {
  const units = all.filter(
    (unit) =>
      unit.plan === plan && !plan.problem && unit.merged && unit.selected && unit.onDefault?.statusFile !== undefined,
  );
  const branch = plan.branches.find((each) => isLive(each, plan)) ?? null;
  const name = branch?.name ?? freeName(plan);
  if (units.length === 0 || busy.some((entry) => entry.branch === name)) return { work: [], errands: [] };

  const why = `${count(units.length, 'status file')} can be folded into the plan`;
  const pull = pullsOf(facts.forge).find(
    ({ state, headRef, fromFork }) => state === 'open' && headRef === name && !fromFork,
  );
  const folder = joinPath(plan.dir, STATUS_FOLDER);
  const hasRecorded = branch?.commits.some(({ paths }) => paths.some((path) => isWithin(path, folder)));
  const isDone = branch && hasRecorded && !isDirty(branch) && facts.forge.kind !== 'read';
  if (pull || isDone) {
    const errand = aboutNoUnit(
      null,
      'merge',
      `${name} folds status files into the plan, and waits to be merged`,
      branch?.date,
    );
    return { work: [], errands: [{ ...errand, branch: name, pr: pull?.url ?? null }] };
  }
  const command = commandFor(plan, units, facts);
  if (!command) return { work: [], errands: [aboutNoUnit(null, 'record', why)] };
  const createFrom = branch ? null : (facts.git.defaultBranch?.ref ?? 'HEAD');
  const place = { ...anywhereIn(plan), branch: name, worktree: branch?.worktree?.path ?? null, createFrom };
  const turn = { unit: null, ref: null, action: actionOf('record'), command, why, context: [], urgent: false };
  return { work: [{ ...turn, resume: branch !== null && isDirty(branch), on: branch, place }], errands: [] };
}
