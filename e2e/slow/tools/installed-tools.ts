import { isolatedEnv, scratchDir } from '@workflow-status/fixtures';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { run } from '../install/shell.js';

const PACKAGES = ['@fission-ai/openspec@1.13.2', 'backlog.md@1.52.0', '@opengsd/gsd-core@1.14.0'];

const NO_CALLS_HOME = { OPENSPEC_TELEMETRY: '0', OPENSPEC_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1', CI: '1' };

function node24() {
  if (process.env.NODE24_BIN) return process.env.NODE24_BIN;
  if (parseInt(process.versions.node) >= 24) return process.execPath;
  throw new Error(
    'GSD needs Node 24: name it in NODE24_BIN. To install it: micromamba create -y -p DIR -c conda-forge nodejs=24',
  );
}

function install() {
  const dir = scratchDir();
  fs.writeFileSync(path.join(dir, 'package.json'), '{}');
  run(dir, 'npm', 'install', '--ignore-scripts', ...PACKAGES);
  return dir;
}

/**
 * Installs the three tools outside the checkout, unless TOOLS_DIR names a folder that has them. `run` runs one in a
 * repository, which it may write to, and `ask` gives the JSON that it prints.
 */
export function installTools() {
  const node = node24();
  const bin = path.join(process.env.TOOLS_DIR ?? install(), 'node_modules/.bin');
  const env = isolatedEnv({ ...NO_CALLS_HOME, HOME: scratchDir() });
  function runTool(repo, program, ...args) {
    const options = { cwd: repo.dir, env, encoding: 'utf8', maxBuffer: 2 ** 28, timeout: 60_000 };
    return spawnSync(node, [path.join(bin, program), ...args], options);
  }
  function ask(repo, program, ...args) {
    const { status, stdout, stderr } = runTool(repo, program, ...args);
    if (status !== 0) throw new Error(`${program} ${args.join(' ')} exited ${status}:\n${stdout}${stderr}`);
    return JSON.parse(stdout);
  }
  return { run: runTool, ask };
}
