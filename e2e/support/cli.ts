import { expect } from '@jest/globals';
import { validateEnvelope } from '@workflow-status/envelope-schema';
import { diskState, isolatedEnv, scratchDir } from '@workflow-status/fixtures';
import { execFile, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { runInProcess } from './in-process.js';

export const WORKSPACE = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = path.join(WORKSPACE, 'packages/cli/bin/workflow-status.js');

/** Fails if `run` changes any file of a repository, its worktrees or its origin. */
function withoutWriting(repo, run) {
  const before = diskState(repo.home);
  const { status, stdout, stderr } = run();
  expect(diskState(repo.home)).toEqual(before);
  return { status, stdout, stderr };
}

/** Runs a command line in a repository, inside this process, and fails if it wrote anything there. */
export function cli(repo, args, env = {}) {
  // A watch ends the process that it runs in.
  if (args.includes('--watch')) return cliProcess(repo, args, env);
  return withoutWriting(repo, () => runInProcess(args, repo.dir, isolatedEnv(env)));
}

/** The same with the bundled program, for what only a process shows: Node's options, the time zone, native addons. */
export function cliProcess(repo, args, env = {}) {
  const options = { cwd: repo.dir, env: isolatedEnv(env), encoding: 'utf8', maxBuffer: 2 ** 28, timeout: 60_000 };
  return withoutWriting(repo, () => spawnSync(process.execPath, [CLI, ...args], options));
}

/** The bundled program without blocking, for a test that serves it meanwhile. It may write. */
export function cliAsync(repo, args, env = {}) {
  return new Promise((resolve) => {
    const options = { cwd: repo.dir, env: isolatedEnv(env), maxBuffer: 2 ** 28, timeout: 60_000 };
    execFile(process.execPath, [CLI, ...args], options, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    );
  });
}

/** The valid envelope of a run that exited 0 with nothing on stderr. */
export function envelopeOf({ status, stdout, stderr }) {
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  const envelope = JSON.parse(stdout);
  expect(validateEnvelope(envelope)).toMatchObject({ ok: true });
  return envelope;
}

/** A file outside any repository. */
export function scratchFile(name, content) {
  const file = path.join(scratchDir(), name);
  fs.writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
  return file;
}
