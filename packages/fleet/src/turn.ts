// One run of an agent, in a locked worktree.
import { execa } from 'execa';
import fs from 'node:fs';
import path from 'node:path';
import type { Clone, Worktree } from './clone.js';
import { Setback } from './errors.js';
import type { Git } from './git.js';
import { promptOf, type Job } from './job.js';
import type { Options } from './options.js';
import { endProcessTree } from './processes.js';

export interface Turn {
  job: Job;
  startedAt: number;
  log: string;
  /** Ends the agent early. */
  stop(): void;
  ended: Promise<Outcome>;
}

export interface Outcome {
  how: 'finished' | 'failed' | 'overran' | 'stopped';
  /** Whether it made a commit, or changed which files are uncommitted. */
  changed: boolean;
}

/** With the agent's pid, the lock outlives a fleet that is killed, and lapses when the agent ends. */
const lockReason = (pid: number, deadline: number) =>
  `workflow-fleet, pid ${pid}, until ${new Date(deadline).toISOString()}`;

/** The turn that a worktree's lock speaks of, if a fleet wrote it. */
export function turnBehind({ lock }: Worktree): { pid: number; deadline: number } | null {
  const [, pid, until] = /^workflow-fleet, pid ([1-9]\d*), until (\S+)$/.exec(lock ?? '') ?? [];
  return pid && until ? { pid: Number(pid), deadline: Date.parse(until) } : null;
}

const stateOf = async (git: Git) => `${await git.commitOf('HEAD')}\n${await git.changes().catch(() => '')}`;

function createLog({ stateDir }: Clone, { name, action }: Job, prompt: string, startedAt: number): string {
  const words = `${new Date(startedAt).toISOString()} ${name.slice(0, 100)} ${action}`;
  const file = path.join(stateDir, 'logs', `${words.replace(/[^\p{L}\p{N}]+/gu, '-')}.log`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `${prompt}\n\n-----\n`);
  return file;
}

/** @throws Setback */
export async function startTurn(job: Job, clone: Clone, options: Options, env: NodeJS.ProcessEnv): Promise<Turn> {
  const git = clone.git.in(job.folder);
  const before = await stateOf(git);
  const startedAt = Date.now();
  const prompt = promptOf(job);
  const log = createLog(clone, job, prompt, startedAt);
  // The agent writes to the file itself, and not through a pipe, so it can outlive the fleet.
  const output = fs.openSync(log, 'a');
  const agent = execa(options.agent.program, [...options.agent.args, prompt], {
    cwd: path.join(job.folder, job.cwd),
    env: { ...env, ...job.env, WORKFLOW_UNIT: job.unit ?? '', WORKFLOW_ACTION: job.action, WORKFLOW_TIER: job.tier },
    extendEnv: false,
    // execa's types know only the descriptors up to 9.
    stdio: ['ignore', output as 9, output as 9],
    detached: true,
    reject: false,
  });
  fs.closeSync(output);
  const { pid } = agent;
  if (pid === undefined) throw new Setback((await agent).originalMessage ?? 'the agent did not start');

  let cut: (how: Outcome['how']) => void;
  const cutShort = new Promise<Outcome['how']>((resolve) => (cut = resolve));
  const timer = setTimeout(() => cut('overran'), options.timeoutMs);
  // git cannot lock the main worktree. `--busy` covers it.
  await clone.git.ask('worktree', 'unlock', job.folder);
  await clone.git.ask('worktree', 'lock', '--reason', lockReason(pid, startedAt + options.timeoutMs), job.folder);

  const end = async (): Promise<Outcome> => {
    const how = await Promise.race([agent.then(({ failed }) => (failed ? 'failed' : 'finished')), cutShort]);
    clearTimeout(timer);
    // A server that the agent left running would keep its worktree busy for ever.
    await endProcessTree(pid);
    await agent;
    await clone.git.ask('worktree', 'unlock', job.folder);
    return { how, changed: (await stateOf(git)) !== before };
  };
  return { job, startedAt, log, stop: () => cut('stopped'), ended: end() };
}
