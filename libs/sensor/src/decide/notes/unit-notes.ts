// What was assumed about a unit, or could not be known.
import { branchLabel, isLeftover } from '../../model/branch.js';
import { pullsOf, type Facts } from '../../model/facts.js';
import { answerNote, reportNote, type Note } from '../../model/notes.js';
import { reviewDetailsOf } from '../../model/reviews.js';
import { countTasks } from '../../model/unit.js';
import { commitsAfter } from '../../util/commits.js';
import { count, formatList } from '../../util/words.js';
import { issueStates } from '../graph/dependencies.js';
import { isSetAside, type DecidedUnit, type PlannedUnit } from '../subject.js';

type Notes = (unit: PlannedUnit, facts: Facts) => Generator<Note>;

const mergeNotes: Notes = function* ({ id, unit, merge, merged, pr, pulls, onDefault, plan }, { forge, git }) {
  const { rejected, stranded, landing } = pulls;
  const main = git.defaultBranch?.name ?? 'a default branch';
  for (const clause of rejected) yield answerNote(`${id}: ${clause}, so it does not make the unit merged`);
  // Where a merge does not need that status, done and unmerged is the usual state of a finished branch.
  if (merge === 'unproven' && plan.policies.mergeNeedsDoneStatus)
    yield reportNote(
      `${id} is done, but ${forge.kind === 'read' ? `neither the forge nor ${main} shows` : `${main} does not show`} it merged`,
    );
  if (merge === 'merged-elsewhere')
    yield reportNote(`${id}: PR #${pr?.number} merged into ${pr?.pull?.baseRef}, not into ${main}`);
  if (forge.kind === 'read' && pr && !pr.pull && !merged)
    yield answerNote(`${id}: the forge does not know its PR #${pr.number}`);
  if (merge !== 'merged') return;

  const isUnfetched = landing?.inDefault === false && pr?.pull?.baseRef === main;
  if (isUnfetched || (onDefault?.proves !== 'merged' && !landing?.inDefault))
    yield answerNote(`${id}: PR #${pr?.number} is merged, and ${main} here does not show that yet: git fetch`);
  if (plan.policies.statusFromPulls && onDefault?.proves !== 'merged')
    yield answerNote(`${id}: PR #${pr?.number} is merged, and the issue is still open: close it`);
  const { done, total } = countTasks(unit);
  if (onDefault?.proves !== 'merged' && done < total)
    yield answerNote(`${id}: PR #${pr?.number} merged with ${count(total - done, 'task')} still open`);
  if (stranded) {
    const later = count(commitsAfter(stranded.commits, pr?.pull?.headSha ?? null).length, 'commit');
    yield reportNote(
      `${id}: ${stranded.name} has ${later} stranded after PR #${pr?.number} merged, which ${main} lacks: open a new PR, or drop the work`,
    );
  }
};

const branchNotes: Notes = function* (
  { id, merged, status, pr, pulls, unit, carrier, branch, branches, plan },
  { forge, git },
) {
  if (merged) return;
  const names = branches.filter((other) => !isLeftover(other)).map(({ name }) => branchLabel(name));
  if (names.length > 1)
    yield answerNote(
      `${id} has several branches (${formatList(names, 6)}) and is read on ${branchLabel(branch?.name)}`,
    );
  // A unit with files of its own can show its progress on the default branch.
  const needsBranch = !plan.policies.workOnDefaultBranch || unit.paths.length === 0;
  if (status === 'in-progress' && needsBranch && !branch && !pr && !pulls.landing && carrier === null && !git.problem) {
    const unknown = forge.kind === 'read' ? 'no PR' : 'no known PR';
    yield answerNote(
      `${id} is in-progress with no branch and ${unknown}: if its work has merged, mark it done; else fetch its branch`,
    );
  }
  if (branch && branch.fork === null && !branch.isDefault)
    yield answerNote(
      `${id}: its branch has no known merge base with the default branch, so its diff is unknown and its own copy is read`,
    );
};

const pullNotes: Notes = function* ({ id, merged, pr, branch, pulls }, { forge }) {
  if (merged) return;
  const others = pulls.ofBranches.filter(({ state, number }) => state === 'open' && number !== pr?.number);
  if (others.length > 0) {
    const list = formatList(others.map(({ number, headRef }) => `#${number} from ${headRef}`));
    yield answerNote(
      `${id} also has ${list} open, which ${others.length === 1 ? 'is' : 'are'} not read: close all but one`,
    );
  }
  if (!branch) return;

  const fromFork = pr ? undefined : pullsOf(forge).find((pull) => pull.fromFork && pull.headSha === branch.tip);
  if (fromFork)
    yield answerNote(
      `${id}: PR #${fromFork.number} comes from a fork and has the head of its branch. If it is this unit's, link it in the row`,
    );
};

const dependencyNotes: Notes = function* ({ id, merged, links }, { forge }) {
  for (const { number, certain } of merged ? [] : links.issues) {
    const state = issueStates(forge)(number);
    if (!certain && (state === 'open' || state === 'closed'))
      yield answerNote(`${id}: its dependency ${number} matches no row, and is taken for issue #${number}`);
  }
};

export function unitNotes(unit: DecidedUnit, facts: Facts): Note[] {
  const shared = [mergeNotes, branchNotes, pullNotes, dependencyNotes].flatMap((notes) => [...notes(unit, facts)]);
  const notes = [...shared, ...reviewDetailsOf(unit).notes];
  // No answer depends on a unit that is set aside, unless another waits for it.
  return isSetAside(unit) && !unit.awaited
    ? notes.map((note) => (note.reach === 'answer' ? reportNote(note.text) : note))
    : notes;
}
