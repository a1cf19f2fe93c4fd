import { afterEach, describe } from '@jest/globals';
import { isolatedEnv } from '@workflow-status/fixtures';
import { spawnSync } from 'node:child_process';
import { openRepository } from '../src/index.js';

const isBuilt = spawnSync(process.execPath, ['-e', 'require.resolve("nodegit")'], {
  cwd: new URL('.', import.meta.url),
});

/** With REQUIRE_NODEGIT=1 the nodegit suites run regardless, and so fail when the addon is absent. */
export const describeNodegit = isBuilt.status === 0 || process.env.REQUIRE_NODEGIT === '1' ? describe : describe.skip;

/** libgit2 always reads the configuration of whoever runs the tests, and is refused when told to use another. */
export function readerEnv(extra = {}) {
  const { HOME, XDG_CONFIG_HOME } = process.env;
  return isolatedEnv({ HOME, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL: undefined, GIT_CONFIG_NOSYSTEM: undefined, ...extra });
}

const opened = [];
afterEach(() => opened.splice(0).forEach((reader) => reader.close()));

export async function openIn(repo, options = {}) {
  const reader = await openRepository({ cwd: repo.dir, env: readerEnv(), ...options });
  opened.push(reader);
  return reader;
}

/** Runs one suite on each back end. */
export function contract(title, suite) {
  const on = (backend) => () => suite((repo, options) => openIn(repo, { backend, ...options }), backend);
  describe(`${title} (binary)`, on('binary'));
  describeNodegit(`${title} (nodegit)`, on('nodegit'));
}

export const here = async (reader) => ({ worktree: (await reader.worktrees())[0] });

export const statusOf = async (reader) => reader.status((await here(reader)).worktree);

/** A file's text, or why there is none. */
export async function textOf(files, path, maxBytes = undefined) {
  const file = await files.read(path, maxBytes);
  return file.kind === 'file' ? file.bytes.toString() : (file.reason ?? file.kind);
}
