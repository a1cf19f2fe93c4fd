import { isolatedEnv } from '@workflow-status/fixtures';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { QUIET_NX } from '../../support/nx.js';

/** The time that one install, build or test may take on a slow machine. */
export const STEP_MS = 600_000;

const OF_THIS_RUN =
  /^(?:NX_|GIT_|GH_|GITHUB_|GITEA_|FORCE_COLOR$|INIT_CWD$|npm_(?:package|lifecycle|config_local_prefix))/;

/** The machine's own npm configuration stays. Nothing of the checkout, or of the Nx task around this suite, does. */
function userEnv() {
  const kept = Object.entries(process.env).filter(([name]) => !OF_THIS_RUN.test(name));
  const { PATH, ...identity } = isolatedEnv();
  return {
    ...Object.fromEntries(kept),
    ...identity,
    PATH: PATH.split(path.delimiter)
      .filter((dir) => !dir.endsWith('node_modules/.bin'))
      .join(path.delimiter),
    ...QUIET_NX,
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    npm_config_fund: 'false',
    npm_config_update_notifier: 'false',
  };
}

/** Runs a program as a user would in that folder. `output` is both of its streams. */
export function attempt(cwd, program, ...args) {
  const options = { cwd, env: userEnv(), encoding: 'utf8', maxBuffer: 2 ** 28, timeout: STEP_MS };
  const { status, stdout, stderr, error } = spawnSync(program, args, options);
  if (error) throw error;
  return { status, stdout, output: stripVTControlCharacters(stdout + stderr) };
}

/** The same, for a program that must succeed. Returns its stdout. */
export function run(cwd, program, ...args) {
  const { status, stdout, output } = attempt(cwd, program, ...args);
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} exited ${status}:\n${output}`);
  return stripVTControlCharacters(stdout);
}

/** `bun`, `node22` or `node24`, where `.ci/run` installs it. */
export function runtime(name) {
  const folder = process.env.RUNTIMES ?? '/opt/workflow-status-runtimes';
  const program = path.join(folder, name, 'bin', name.replace(/\d+$/, ''));
  if (!fs.existsSync(program)) throw new Error(`${program} is missing. Install it as .ci/run does, or set RUNTIMES.`);
  return program;
}

/** An installed program, which is never fetched. */
export const binOf = (dir, name) => path.join(dir, 'node_modules/.bin', name);
