// Nights of `workflow-fleet` on a real Gitea, with scripted agents, until the plan is merged or gets no further.
import { isolatedEnv, scratchDir, startGitea, type Repo } from '@workflow-status/fixtures';
import type { NextAnswer } from '@workflow-status/sensor/next';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { hostProject, type Project, type Row } from './project.js';
import type { Script, TurnRecord } from './script.js';

export interface Night {
  rows: readonly Row[];
  /** A bot approves and merges each green pull request at once. Otherwise a person does each morning, in the listed order. */
  bot?: boolean;
  stack?: boolean;
  /** They share the four agents. */
  clones?: number;
  edits?: Script['edits'];
  /** A unit whose check always fails. */
  red?: string;
}

export interface Tally {
  /** The visits of a person that merged or tried to merge a unit. */
  mornings: number;
  merged: number;
  /** For each refused merge, the files that were in conflict. */
  refusals: string[][];
  turns: TurnRecord[];
  worktreesLeft: number;
  /** What still waits for a person at the end. */
  waiting: NextAnswer['waiting'];
}

const AGENTS = 4;
const MAX_NIGHTS = 12;
const CI_POLL_MS = 700;
const NIGHT_TIMEOUT_MS = 15 * 60_000;

const inWorkspace = (name: string) => fileURLToPath(new URL(`../../../../${name}`, import.meta.url));
const AGENT = inWorkspace('tools/bench/dist/night/agent.js');

/** Resolves to the output of one of our commands, unless it ended with any code but those of `done` and `person`. */
function run(command: string, args: string[], { dir }: Repo, env: NodeJS.ProcessEnv): Promise<string> {
  const argv = [inWorkspace(`packages/cli/bin/${command}.js`), ...args];
  return new Promise((resolve, reject) => {
    execFile(process.execPath, argv, { cwd: dir, env, timeout: NIGHT_TIMEOUT_MS }, (error, stdout) => {
      if (process.env['NIGHT_VERBOSE'] && command === 'workflow-fleet') console.log(stdout);
      if (error && error.code !== 3) reject(new Error(`${error.message}\n${stdout}`));
      else resolve(stdout);
    });
  });
}

async function play(project: Project, { bot, stack, clones = 1, edits = {}, red }: Night): Promise<Tally> {
  const script: Script = { api: project.api, token: project.token, journal: path.join(scratchDir(), 'turns'), edits };
  fs.writeFileSync(script.journal, '');
  const env = isolatedEnv({
    GITEA_TOKEN: project.token,
    NIGHT: JSON.stringify(script),
    GIT_AUTHOR_DATE: undefined,
    GIT_COMMITTER_DATE: undefined,
  });
  const flags = [...project.flags, ...(stack ? ['--stack'] : [])];
  const machines = Array.from({ length: clones }, () => project.clone());
  const refusals: string[][] = [];

  async function night(): Promise<void> {
    const own = [
      '--agents',
      String(AGENTS / clones),
      '--poll',
      '2',
      '--timeout',
      '3',
      ...(bot ? ['--keep-going'] : []),
    ];
    const args = [...own, '--run', `"${process.execPath}" "${AGENT}"`, '--', ...flags];
    const fleets = Promise.all(machines.map((machine) => run('workflow-fleet', args, machine, env)));
    const ended = fleets.then(() => true);
    while (!(await Promise.race([ended, sleep(CI_POLL_MS, false)]))) {
      const green = await project.runCi(({ head }) => red !== undefined && head.ref.endsWith(red));
      for (const pull of bot ? green.filter((candidate) => project.conflictsOf(candidate).length === 0) : []) {
        const refusal = await project.merge(pull);
        if (refusal) refusals.push(refusal);
      }
    }
  }

  async function ask(): Promise<NextAnswer> {
    project.lead.git('pull', '--quiet', '--prune', '--ff-only');
    const args = ['next', '--json', '--count', 'all', ...flags];
    return JSON.parse(await run('workflow-status', args, project.lead, env)) as NextAnswer;
  }

  let mornings = 0;
  for (let nights = 1; ; nights++) {
    await night();
    const { waiting, counts } = await ask();
    const pulls = await project.openPulls();
    const listed = waiting
      .filter(({ need }) => need === 'merge' || need === 'approve')
      .flatMap(({ unit, branch }) => pulls.filter(({ head }) => head.ref === branch).map((pull) => ({ unit, pull })));
    if (listed.length === 0 || nights === MAX_NIGHTS) {
      const lines = fs.readFileSync(script.journal, 'utf8').split('\n').filter(Boolean);
      const worktrees = machines.flatMap((machine) => machine.git('worktree', 'list').split('\n').slice(1));
      const turns = lines.map((line) => JSON.parse(line) as TurnRecord);
      return { mornings, merged: counts.merged, refusals, turns, worktreesLeft: worktrees.length, waiting };
    }
    if (listed.some(({ unit }) => unit !== null)) mornings++;
    for (const { pull } of listed) {
      const refusal = await project.merge(pull);
      if (refusal) refusals.push(refusal);
    }
  }
}

/** Plays it on a Gitea of its own. */
export async function playNight(night: Night): Promise<Tally> {
  const gitea = await startGitea();
  try {
    return await play(await hostProject(gitea, night.rows), night);
  } finally {
    await gitea.stop();
  }
}
