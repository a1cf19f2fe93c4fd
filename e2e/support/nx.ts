import { isolatedEnv } from '@workflow-status/fixtures';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { WORKSPACE } from './cli.js';

export const NX = path.join(WORKSPACE, 'node_modules/.bin/nx');

/** Keeps Nx from leaving a daemon behind, from calling home, and from hiding what a task prints. */
export const QUIET_NX = {
  NX_DAEMON: 'false',
  NX_NO_CLOUD: 'true',
  NX_TUI: 'false',
  NX_ISOLATE_PLUGINS: 'false',
  NX_DEFAULT_OUTPUT_STYLE: 'static',
};

const SETTINGS = { neverConnectToCloud: true, analytics: false };

export const NX_JSON = JSON.stringify(SETTINGS);

/** Makes a repository an Nx workspace that uses the packages of this checkout. */
export function asWorkspace(repo, { plugins = ['@workflow-status/nx-plugin'], files = {} } = {}) {
  fs.symlinkSync(path.join(WORKSPACE, 'node_modules'), repo.path('node_modules'));
  return repo.commit({
    '.gitignore': 'node_modules\n.nx\ntmp\n',
    'nx.json': JSON.stringify({ ...SETTINGS, plugins }),
    'package.json': '{ "name": "repo" }',
    ...files,
  });
}

export const nxEnv = (repo) => isolatedEnv({ ...QUIET_NX, HOME: repo.home });

/** Runs the real `nx`. It merges a task's two streams, and so does `output`. */
export function nx(repo, args, folder = '.') {
  const options = { cwd: repo.path(folder), env: nxEnv(repo), encoding: 'utf8', maxBuffer: 2 ** 28, timeout: 100_000 };
  const { status, stdout, stderr } = spawnSync(NX, args, options);
  return { status, output: stripVTControlCharacters(stdout + stderr) };
}
