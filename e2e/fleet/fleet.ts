// Runs the built `workflow-fleet`, with shell scripts for agents.
import { isolatedEnv, Repo, scratchDir, table } from '@workflow-status/fixtures';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { WORKSPACE } from '../support/cli.js';

export const FLEET = path.join(WORKSPACE, 'packages/cli/bin/workflow-fleet.js');

/** Each row is a number, a name and its dependencies. */
export const planOf = (...rows) => ({
  'ROADMAP.md': table(
    ['ID', 'Feature', 'Status', 'Depends on'],
    rows.map(([id, name, needs = '']) => [String(id), name, 'planned', String(needs)]),
  ),
});

export const onePlanned = () => Repo.create(planOf([1, 'Cart']));

/** What an agent does to build its unit. */
export const BUILD = `echo built >> "$WORKFLOW_UNIT.txt"
  sed "/^| \${WORKFLOW_UNIT%%-*} /s/planned/done/" ROADMAP.md > "$NOTES/$$" && cp "$NOTES/$$" ROADMAP.md
  git add -A && git commit -qm "Build $WORKFLOW_UNIT"`;

/** Makes an agent wait until the test calls `note(name)`, or has ended. */
export const awaitNote = (name) => `until [ -e "$NOTES/${name}" ] || [ ! -d "$NOTES" ]; do sleep 0.05; done`;

export async function until(condition) {
  while (!condition()) await sleep(25);
}

/** A process that has ended stays in the table until someone reaps it. */
export function isRunning(pid) {
  try {
    return !/\) Z /.test(fs.readFileSync(`/proc/${Number(pid)}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export const originOf = (repo) => new Repo(path.join(repo.home, 'origin.git'));

export const claimsOn = (repo) => originOf(repo).git('for-each-ref', 'refs/workflow-fleet').split('\n').filter(Boolean);

/** An agent, any other programs that it is given, and a folder `$NOTES` that they share with the test. */
export class Crew {
  notes = scratchDir();
  #bin = scratchDir();

  constructor(agent, programs = {}) {
    const scripts = { ...programs, agent: `echo "$WORKFLOW_UNIT $WORKFLOW_ACTION" >> "$NOTES/turns"\n${agent}` };
    for (const [name, body] of Object.entries(scripts))
      fs.writeFileSync(path.join(this.#bin, name), `#!/bin/sh -e\n${body}\n`, { mode: 0o755 });
    this.env = isolatedEnv({ PATH: this.#bin + path.delimiter + process.env.PATH, NOTES: this.notes });
  }

  note(name) {
    fs.writeFileSync(path.join(this.notes, name), '');
  }

  read(name) {
    const file = path.join(this.notes, name);
    return fs.existsSync(file) ? fs.readFileSync(file, 'utf8').trim() : '';
  }

  /** The unit and action of each turn so far. */
  get turns() {
    return this.read('turns').split('\n').filter(Boolean);
  }

  /** Starts the command with exactly these arguments. */
  spawn(repo, args) {
    const child = spawn(process.execPath, [FLEET, ...args], { cwd: repo.dir, env: this.env, timeout: 300_000 });
    const fleet = { output: '', kill: (signal) => child.kill(signal) };
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (fleet.output += text));
    fleet.ended = once(child, 'close').then(([status, signal]) => ({ status: status ?? signal, output: fleet.output }));
    return fleet;
  }

  /** Two agents and a short poll, unless `args` says otherwise. */
  start(repo, ...args) {
    return this.spawn(repo, ['--agents', '2', '--run', 'agent', '--poll', '0.3', ...args]);
  }

  run(repo, ...args) {
    return this.start(repo, ...args).ended;
  }
}
