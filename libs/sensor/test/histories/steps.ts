// What can happen next in a story. A step does nothing, and says nothing, where it does not apply.
import { Story } from './story.js';

const workOn = (commit, { slug }) => commit.state.work[slug];
const withWork = (commit, { slug }, work) => ({ work: { ...commit.state.work, [slug]: work } });
const short = ({ sha }) => sha.slice(0, 7);

export const liveBranch = (story, unit) => story.branches.find((branch) => branch.unit === unit && branch.live);

/** A revert can take the code away and leave the plan saying done. */
export const isMerged = (story, unit) => workOn(story.main, unit).stage === 'built' && !story.reverts.has(unit);

function newBranch(story, unit) {
  const id = story.plan.id(unit);
  const names = [`feat/${id}`, `worktree-${id}`, `ana/${id}`, `bot/x${story.branches.length}z`];
  const free = names.filter((name) => !story.branches.some((branch) => branch.name === name && !branch.deleted));
  const name = story.pick(free);
  const branch = { unit, name, isNamed: name.includes(id), tip: story.main, unlanded: [] };
  story.branches.push(branch);
  return branch;
}

function build(story, unit) {
  const last = story.branches.findLast((branch) => branch.unit === unit);
  const onMain = workOn(story.main, unit);
  if (onMain.stage === 'built' || (unit.needs && !isMerged(story, unit.needs))) return;
  if (last?.live && workOn(last.tip, unit).stage === 'built') return;
  const mayGoOn = last && !last.deleted && workOn(last.tip, unit) === onMain;
  const branch = last?.live || (mayGoOn && story.chance(0.5)) ? last : newBranch(story, unit);
  const before = workOn(branch.tip, unit);
  // What staged and lane make of a half-built unit depends on its pull request, which only a name can tie to it.
  const mayStop = before.stage === 'todo' && (branch.isNamed || !story.plan.review);
  const stage = mayStop && story.chance(0.5) ? 'half' : 'built';
  // A second attempt may write the files of the first, or others.
  const file = `src/${unit.slug}/${stage}-${story.pick(['a', 'b'])}.ts`;
  const code = { ...before.code, [file]: `// ${unit.slug} ${story.pick([0, story.lines.length])}\n` };
  const work = { stage, code, entry: before.entry + story.pick(['', `import '${file}';\n`]) };
  const message = story.pick([`Build ${story.plan.id(unit)}`, 'Write some code']);
  branch.tip = story.commit([branch.tip], { ...branch.tip.state, ...withWork(branch.tip, unit, work) }, message);
  branch.unlanded.push(branch.tip);
  branch.first ??= branch.tip;
  branch.live = true;
  story.tell(`${branch.name} gets ${unit.slug} ${stage} (${short(branch.tip)})`);
  if (story.hasForge && !branch.open && story.chance(0.8)) {
    branch.open = branch.pull = {
      number: story.pulls.length + 1,
      state: 'open',
      headRef: branch.name,
      baseRef: 'main',
      ci: 'green',
    };
    story.pulls.push(branch.open);
    story.tell(`  and opens PR #${branch.open.number}`);
  }
  if (branch.open) branch.open.headSha = branch.tip.sha;
}

function mergeMainIn(story, unit) {
  const branch = liveBranch(story, unit);
  if (!branch || branch.tip.ancestors.has(story.main.sha)) return;
  const state = { ...story.main.state, ...withWork(story.main, unit, workOn(branch.tip, unit)) };
  branch.tip = story.commit([branch.tip, story.main], state, 'Merge main');
  branch.hasMerges = true;
  if (branch.open) branch.open.headSha = branch.tip.sha;
  story.tell(`${branch.name} merges main in`);
}

/** Each way to land a branch adds its commits to the default branch. */
const LANDINGS = {
  merge: (story, { unit, name, tip }) =>
    story.advance(withWork(story.main, unit, workOn(tip, unit)), `Merge branch '${name}'`, { merging: [tip] }),
  squash: (story, { unit, tip, unlanded }) =>
    story.advance(withWork(story.main, unit, workOn(tip, unit)), unlanded[0].message),
  rebase(story, { unit, unlanded }) {
    for (const commit of unlanded)
      story.advance(withWork(story.main, unit, workOn(commit, unit)), commit.message, { written: commit.time });
  },
  'fast-forward': (story, { unlanded }) => story.line.push(...unlanded),
};

function land(story, unit) {
  const branch = liveBranch(story, unit);
  if (!branch) return;
  const isAhead = !branch.hasMerges && branch.tip.ancestors.has(story.main.sha);
  const how = story.pick(Object.keys(LANDINGS).filter((name) => isAhead || name !== 'fast-forward'));
  const from = story.line.length;
  LANDINGS[how](story, branch);
  const { open: pull } = branch;
  if (pull) {
    const mergedAt = new Date(1000 * story.main.time + 1000).toISOString();
    Object.assign(pull, { state: 'merged', mergeSha: story.main.sha, mergedAt });
    story.push();
  }
  story.landings.set(unit, [...(story.landings.get(unit) ?? []), { from, to: story.line.length, pull, branch }]);
  story.reverts.delete(unit);
  Object.assign(branch, { live: false, open: null, unlanded: [], deleted: story.chance(0.4) });
  story.tell(`${branch.name} lands by ${how} (${short(story.main)}), and is ${branch.deleted ? 'deleted' : 'kept'}`);
}

const isBegun = (story, unit) => liveBranch(story, unit) || workOn(story.main, unit).stage !== 'todo';

const revertMessage = ({ message, sha }) => `Revert "${message.split('\n')[0]}"\n\nThis reverts commit ${sha}.`;

function revert(story, unit) {
  const landing = story.landings.get(unit)?.at(-1);
  const isNeeded = story.units.some((other) => other.needs === unit && isBegun(story, other));
  if (!landing || isNeeded || liveBranch(story, unit) || story.reverts.has(unit)) return;
  const { from, to, pull, branch } = landing;
  const { stage } = workOn(story.main, unit);
  // Only a pull request ties a commit to a unit whose plan stays as it is.
  const keepsPlan = pull && branch.isNamed && stage === 'built' && story.chance(0.3);
  const start = story.line.length;
  const undoTo = (at) =>
    withWork(story.main, unit, { ...workOn(story.line[at - 1], unit), ...(keepsPlan && { stage }) });
  const how = story.pick(['git', 'a merged branch', ...(pull ? ["the forge's button"] : [])]);
  if (how === 'git') for (let at = to - 1; at >= from; at--) story.advance(undoTo(at), revertMessage(story.line[at]));
  else if (how === 'a merged branch') {
    let tip = story.main;
    for (let at = to - 1; at >= from; at--)
      tip = story.commit([tip], { ...tip.state, ...undoTo(at) }, revertMessage(story.line[at]));
    story.advance(undoTo(from), "Merge branch 'undo'", { merging: [tip] });
  } else story.advance(undoTo(from), `Revert "Build ${story.plan.id(unit)}"\n\nReverts ana/shop#${pull.number}`);
  story.landings.get(unit).pop();
  story.reverts.set(unit, { from: start, to: story.line.length, landing });
  story.push();
  story.tell(`${unit.slug} is reverted by ${how} (${short(story.main)})${keepsPlan ? ', but not in the plan' : ''}`);
}

function revertTheRevert(story, unit) {
  if (!story.reverts.has(unit) || liveBranch(story, unit) || (unit.needs && !isMerged(story, unit.needs))) return;
  const { from, to, landing } = story.reverts.get(unit);
  const start = story.line.length;
  for (let at = to - 1; at >= from; at--)
    story.advance(withWork(story.main, unit, workOn(story.line[at - 1], unit)), revertMessage(story.line[at]));
  story.reverts.delete(unit);
  story.landings.get(unit).push({ ...landing, from: start, to: story.line.length });
  story.tell(`the revert of ${unit.slug} is reverted (${short(story.main)})`);
}

function giveUp(story, unit) {
  const branch = liveBranch(story, unit);
  if (!branch) return;
  if (branch.open) branch.open.state = 'closed';
  Object.assign(branch, { live: false, deleted: true });
  story.tell(`${branch.name} is given up and deleted`);
}

function moveRow(story, unit) {
  story.advance({ order: [unit, ...story.main.state.order.filter((other) => other !== unit)] }, 'Sort the plan');
  story.tell(`${unit.slug} moves to the top of the plan (${short(story.main)})`);
}

function editSomethingElse(story) {
  story.advance({ notes: story.line.length }, 'Edit a note');
  story.tell(`main gets an unrelated commit (${short(story.main)})`);
}

const STEPS = [
  [build, 8],
  [land, 8],
  [revert, 5],
  [revertTheRevert, 2],
  [mergeMainIn, 2],
  [giveUp, 1],
  [moveRow, 1],
  [editSomethingElse, 1],
].flatMap(([step, weight]) => Array(weight).fill(step));

export function tellStory(seed, dialect) {
  const story = new Story(seed, dialect);
  const length = 4 + story.random() * 14;
  for (let tries = 0; story.lines.length < length && tries < 200; tries++)
    story.pick(STEPS)(story, story.pick(story.units));
  return story;
}
