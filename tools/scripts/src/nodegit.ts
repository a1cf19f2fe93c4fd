// Usage: npm run nodegit
// Compiles the optional nodegit addon once, in a cache outside the checkout, and links it into node_modules.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { WORKSPACE } from './workspace.js';

function pinnedVersion(): string {
  const manifest = fs.readFileSync(path.join(WORKSPACE, 'libs/git-reader/package.json'), 'utf8');
  return (JSON.parse(manifest) as { peerDependencies: { nodegit: string } }).peerDependencies.nodegit;
}

/** An addon works only with the Node ABI and the machine that it was compiled for. */
function cacheFolder(version: string): string {
  const cache = process.env['XDG_CACHE_HOME'] || path.join(os.homedir(), '.cache');
  const name = `nodegit-${version}-node${process.versions.modules}-${process.platform}-${process.arch}`;
  return path.resolve(cache, 'workflow-status', name);
}

/** In a process of its own, since a broken addon can crash the one that loads it. */
function loads(addon: string): boolean {
  return spawnSync(process.execPath, ['-e', 'require(process.argv[1])', addon], { stdio: 'ignore' }).status === 0;
}

function build(folder: string, version: string): void {
  console.log(`Compiling nodegit ${version} in ${folder}. This takes about 8 minutes on two cores, once.`);
  // npm would take what a failed build left behind for an installed package.
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  const manifest = { private: true, dependencies: { nodegit: version }, allowScripts: { nodegit: true } };
  fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify(manifest));
  spawnSync('npm', ['install', '--prefix', folder, '--ignore-scripts=false', '--no-audit', '--no-fund'], {
    cwd: folder,
    env: { JOBS: 'max', ...process.env },
    stdio: 'inherit',
  });
}

function link(addon: string): void {
  const linked = path.join(WORKSPACE, 'node_modules/nodegit');
  fs.rmSync(linked, { recursive: true, force: true });
  fs.symlinkSync(addon, linked, 'junction');
}

const version = pinnedVersion();
const folder = cacheFolder(version);
const addon = path.join(folder, 'node_modules/nodegit');

const cached = loads(addon);
if (!cached) build(folder, version);
if (cached || loads(addon)) {
  link(addon);
  console.log(`nodegit ${version} is linked as node_modules/nodegit.`);
} else {
  console.error(
    'nodegit did not build. It needs a C++ compiler, make, Python 3 and three libraries. On Debian or Ubuntu:\n' +
      '  sudo apt-get install build-essential python3 libkrb5-dev libssl-dev libpcre3-dev\n' +
      'Then run `npm run nodegit` again. Everything also works without it, through the git binary.',
  );
  process.exitCode = 1;
}
