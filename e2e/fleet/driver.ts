// Runs the example driver as it is shipped, with stand-ins for the programs that it calls.
import { isolatedEnv, scratchDir } from '@workflow-status/fixtures';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { CLI, WORKSPACE } from '../support/cli.js';

export const DRIVER = path.join(WORKSPACE, 'examples/fleet.mjs');

/** An environment whose PATH has the built CLI, and these shell scripts. */
export function envWith(scripts, extra = {}) {
  const bin = scratchDir();
  for (const [name, body] of Object.entries(scripts))
    fs.writeFileSync(path.join(bin, name), `#!/bin/sh -e\n${body}\n`, { mode: 0o755 });
  if (!scripts['workflow-status']) fs.symlinkSync(CLI, path.join(bin, 'workflow-status'));
  return isolatedEnv({ PATH: bin + path.delimiter + process.env.PATH, FLEET_POLL_SECONDS: '0', ...extra });
}

const PUPPETS = {
  agent: 'echo "@agent|$$|$PWD|$1|$2"; exec sleep 600',
  'workflow-status': 'echo "@ask|$*" >&2; exec cat "$ANSWER"',
};

/** `ps` shows a process that has ended as Z until its parent notices. */
const hasEnded = (pid) => execFileSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).includes('Z');

/** Ends an agent while the driver waits for an answer, so that it is noticed straight after. */
export function endAgent({ pid }) {
  process.kill(Number(pid), 'SIGKILL');
  while (!hasEnded(pid));
}

/**
 * Runs the driver in lockstep with a world. Its agents are processes that only hold their place, and the world acts
 * for them while the driver waits for an answer. So turns overlap, and a seed still gives the same run every time.
 */
export async function runInLockstep(repo, args, world) {
  const pipe = path.join(scratchDir(), 'answer');
  execFileSync('mkfifo', [pipe]);
  const options = { cwd: repo.dir, env: envWith(PUPPETS, { ANSWER: pipe }), detached: true };
  const driver = spawn('sh', ['-c', 'exec "$@" 2>&1', 'sh', process.execPath, DRIVER, ...args], options);
  const exited = once(driver, 'exit');
  const said = [];
  let [question, announced, arrived] = [null, 0, []];
  try {
    for await (const line of createInterface(driver.stdout)) {
      const [kind, ...fields] = line.split('|');
      if (kind === '@ask') question = fields[0].split(' ');
      else if (kind === '@agent') arrived.push({ pid: fields[0], dir: fields[1], tier: fields[2], command: fields[3] });
      else if (line.includes(' starts: ')) announced++;
      else said.push(line);
      if (question === null || arrived.length < announced) continue;
      world.arrive(arrived.sort((a, b) => a.dir.localeCompare(b.dir)));
      fs.writeFileSync(pipe, await world.answer(question));
      [question, announced, arrived] = [null, 0, []];
    }
  } catch (error) {
    process.kill(-driver.pid, 'SIGKILL');
    throw error;
  }
  world.arrive(arrived);
  const [status] = await exited;
  return { status, said };
}
