// Hands out the work of a plan to a team of agents, each in a locked worktree. docs/driver.md explains it.
// Usage, at the root of a repository: node fleet.mjs AGENTS [flags of workflow-status]
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import path from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';

const [agents, ...flags] = process.argv.slice(2);
const POLL_MS = 1000 * Number(process.env.FLEET_POLL_SECONDS ?? 30);
const MAX_TURNS_PER_UNIT = 30;
const EXIT = { done: 0, blocked: 1, usage: 2, person: 3 };
const checkout = process.cwd();

/** By folder, the turn that runs there. */
const running = new Map();
/** Every item that was handed out. */
const given = [];

const git = (cwd, ...args) => execFileSync('git', args, { cwd, stdio: 'pipe' });
const tryGit = (cwd, ...args) => spawnSync('git', args, { cwd }).status === 0;
const nameOf = ({ unit }) => unit ?? 'the repository';
const folderOf = ({ worktree, branch }) => worktree ?? (branch ? path.join(`${checkout}.agents`, branch) : checkout);

function fetchRemote() {
  if (!tryGit(checkout, 'fetch', '--prune')) console.log('git fetch failed: going on with what is here');
}

function ask() {
  // Git cannot lock the main worktree, so the unit that is worked on there is named instead.
  const here = running.get(checkout)?.unit;
  const args = ['next', '--json', '--count', 'all', ...(here ? ['--busy', here] : []), ...flags];
  const { error, status, stdout } = spawnSync('workflow-status', args, { stdio: [0, 'pipe', 2], maxBuffer: Infinity });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? EXIT.blocked);
  return JSON.parse(stdout);
}

/** The same key means that the last turn changed nothing, and so would the next. */
function isSetAside({ unit, key }) {
  const turns = given.filter((item) => item.unit === unit);
  return turns.some((item) => item.key === key) || turns.length >= MAX_TURNS_PER_UNIT;
}

/** Readies an item's worktree, and returns what to run there. */
function prepare(item, folder) {
  const { branch, worktree, create_from, update_from } = item;
  if (create_from) git(checkout, 'worktree', 'add', '--no-track', '-b', branch, '--', folder, create_from);
  else if (branch && !worktree) git(checkout, 'worktree', 'add', '--', folder, branch);
  // Someone may have pushed to the branch. It has no upstream before its first push.
  tryGit(folder, 'merge', '--ff-only', '@{upstream}');
  if (!update_from || tryGit(folder, 'merge', '--no-edit', '--', update_from)) return item;
  tryGit(folder, 'merge', '--abort');
  return { tier: 'strong', command: `Merge ${update_from} into this branch, resolve the conflicts, and push.` };
}

function start(item, folder) {
  const { tier, command, env } = prepare(item, folder);
  const agent = spawn('agent', [tier, command], { cwd: folder, env: { ...process.env, ...env }, stdio: 'inherit' });
  agent.on('error', ({ message }) => console.log(message));
  if (!agent.pid) throw new Error('there is no program named agent');
  console.log(`${nameOf(item)} starts: ${command}`);
  // With the agent's pid the lock outlives this driver, and lapses if the agent dies. An earlier one may have.
  tryGit(checkout, 'worktree', 'unlock', folder);
  tryGit(checkout, 'worktree', 'lock', '--reason', `fleet agent, pid ${agent.pid}`, folder);
  // The exit code is ignored: the next answer tells what the turn left behind.
  const ended = new Promise((resolve) => agent.on('exit', resolve)).then(() => {
    tryGit(checkout, 'worktree', 'unlock', folder);
    running.delete(folder);
  });
  running.set(folder, { unit: item.unit, ended });
}

function handOut(item) {
  const folder = folderOf(item);
  if (running.size >= Number(agents) || running.has(folder)) return;
  given.push(item);
  try {
    // The answer may rest on a merge that the forge made after the last fetch.
    if (item.create_from || item.update_from) fetchRemote();
    start(item, folder);
  } catch (error) {
    console.log(`${nameOf(item)} cannot start: ${error.message}`);
  }
}

function stop({ outlook, summary, work, waiting, blockers }) {
  console.log(summary);
  for (const { detail } of blockers) console.log(`blocked: ${detail}`);
  for (const { need, why } of waiting) console.log(`${need}: ${why}`);
  for (const item of work) console.log(`set aside: ${nameOf(item)} gets no further with ${item.command}`);
  process.exit(EXIT[outlook === 'work' ? 'person' : outlook]);
}

if (!/^[1-9]\d*$/.test(agents)) {
  console.error('Usage: node fleet.mjs AGENTS [flags of workflow-status]');
  process.exit(EXIT.usage);
}
for (;;) {
  fetchRemote();
  const answer = ask();
  answer.work.filter((item) => !isSetAside(item)).forEach(handOut);
  // The outlook is not enough: it says `work` while an item is set aside.
  const mayChange = answer.outlook !== 'blocked' && answer.counts.busy + answer.counts.checking > 0;
  if (running.size === 0 && !mayChange) stop(answer);
  await Promise.race([setTimeout(POLL_MS), ...[...running.values()].map(({ ended }) => ended)]);
  // Turns that ended together are all noticed before the next question.
  await setImmediate();
}
