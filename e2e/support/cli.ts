import { expect } from '@jest/globals';
import { validateEnvelope } from '@workflow-status/envelope-schema';
import { diskState, isolatedEnv, scratchDir } from '@workflow-status/fixtures';
import { execFile, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const WORKSPACE = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = path.join(WORKSPACE, 'packages/cli/bin/workflow-status.js');

/** Runs the built CLI in a repository, and fails if any file of it, its worktrees or its origin changed. */
export function cli(repo, args, env = {}) {
  const before = diskState(repo.home);
  const options = { cwd: repo.dir, env: isolatedEnv(env), encoding: 'utf8', maxBuffer: 2 ** 28, timeout: 60_000 };
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], options);
  expect(diskState(repo.home)).toEqual(before);
  return { status, stdout, stderr };
}

/** The same without blocking, for a test that serves the CLI meanwhile. */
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
