// What was assumed about a unit, or could not be known.
import type { AssessedUnit, Note } from '../../model/assessment.js';
import type { Facts } from '../../model/facts.js';
import { countTasks } from '../../model/unit.js';
import { commitsAfter } from '../../util/commits.js';
import { count, some } from '../../util/words.js';
import { issueStates } from '../graph/edges.js';
import { isLeftover } from './own-branch.js';

type Notes = (unit: AssessedUnit, facts: Facts) => Generator<string>;

const mergeNotes: Notes = function* (unit, { forge, git, dialect }) {
  const { id, merge, pr, rejectedPulls, stranded, facts } = unit;
  const trunk = git.defaultBranch?.name ?? 'a default branch';
  for (const clause of rejectedPulls) yield `${id}: ${clause}, so it does not make the unit merged`;
  // Without a process, done and unmerged is the usual state of a finished branch, and its standing says so.
  if (merge === 'unproven' && dialect.process)
    yield `${id} is done, but neither the forge nor ${trunk} shows it merged`;
  if (merge === 'merged-elsewhere')
    yield `${id}: PR #${pr?.number} merged into ${pr?.pull?.baseRef}, not into ${trunk}`;
  if (merge !== 'merged') {
    if (forge.kind === 'read' && pr && !pr.pull && !unit.merged)
      yield `${id}: the forge does not know its PR #${pr.number}`;
    return;
  }
  const { done, total } = countTasks(unit.unit);
  if (facts.onDefault?.proves !== 'merged' && !facts.landing?.inDefault)
    yield `${id}: PR #${pr?.number} is merged, and ${trunk} here does not show that yet: git fetch`;
  if (facts.onDefault?.proves !== 'merged' && done < total)
    yield `${id}: PR #${pr?.number} merged with ${count(total - done, 'task')} still open`;
  if (stranded) {
    const later = count(commitsAfter(stranded.commits, pr?.pull?.headSha ?? null).length, 'commit');
    yield `${id}: ${stranded.name} has ${later} stranded after PR #${pr?.number} merged, which ${trunk} lacks: open a new PR, or drop the work`;
  }
};

const branchNotes: Notes = function* ({ id, merged, status, pr, unit, carrier, facts }, { forge, git, dialect }) {
  if (merged) return;
  const { branch, branches, branchPulls } = facts;
  const names = branches.filter((other) => !isLeftover(other)).map(({ name }) => name ?? 'a detached HEAD');
  if (names.length > 1)
    yield `${id} has several branches (${some(names, 6)}) and is read on ${branch?.name ?? 'a detached HEAD'}`;
  const others = branchPulls.filter(({ state, number }) => state === 'open' && number !== pr?.number);
  if (others.length > 0) {
    const list = some(others.map(({ number, headRef }) => `#${number} from ${headRef}`));
    yield `${id} also has ${list} open, which ${others.length === 1 ? 'is' : 'are'} not read: close all but one`;
  }
  // Where a unit has files of its own and no process, work on the default branch is normal.
  const isRow = dialect.process !== undefined || unit.paths.length === 0;
  if (status === 'in-progress' && isRow && !branch && !pr && carrier === null && !git.problem) {
    const unknown = forge.kind === 'read' ? 'no PR' : 'no known PR';
    yield `${id} is in-progress with no branch and ${unknown}: if its work has merged, mark it done; else fetch its branch`;
  }
  if (!branch) return;
  if (branch.fork === null && !branch.isDefault)
    yield `${id}: its branch has no known merge base with the default branch, so its diff is unknown and its own copy is read`;
  if (pr?.pull?.state === 'open' && pr.pull.ci === null && status === 'done')
    yield `${id}: the CI of PR #${pr.number} is unknown`;
  const pulls = forge.kind === 'read' && !pr ? forge.snapshot.pulls : [];
  const fromFork = pulls.find((pull) => pull.fromFork && pull.headSha === branch.tip);
  if (fromFork)
    yield `${id}: PR #${fromFork.number} comes from a fork and has the head of its branch. If it is this unit's, link it in the row`;
};

const dependencyNotes: Notes = function* ({ id, merged, facts: { links } }, { forge }) {
  if (merged || links.issues.length === 0) return;
  const stateOf = issueStates(forge);
  for (const { number, certain } of links.issues) {
    const state = stateOf(number);
    if (state === 'unasked') yield `${id}: the forge was not asked about #${number}, which counts as closed`;
    else if (!certain && (state === 'open' || state === 'closed'))
      yield `${id}: its dependency ${number} matches no row, and is taken for issue #${number}`;
    else if (certain && state === 'unknown') yield `${id}: issue #${number} counts as closed, since no forge was read`;
  }
};

export function unitNotes(unit: AssessedUnit, facts: Facts): Note[] {
  // Most units of a large plan have no branch, pull request or issue to say anything about.
  const { branches, branchPulls, links } = unit.facts;
  const untouched = branches.length + branchPulls.length + links.issues.length === 0 && !unit.unit.pr;
  if (untouched && !unit.inFlight) return unit.details().notes;
  const shared = [mergeNotes, branchNotes, dependencyNotes].flatMap((notes) => [...notes(unit, facts)]);
  return [...shared.map((text) => ({ text })), ...unit.details().notes];
}
