// Installs and builds whatever is missing or out of date. Plain JavaScript, since it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';

const root = new URL('..', import.meta.url);
const modified = (name) => fs.statSync(new URL(name, root), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function npm(...args) {
  // Output goes to stderr, so that `npm start --silent -- --json-only` prints JSON alone.
  const { status } = spawnSync('npm', args, { cwd: root, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const installed = modified('node_modules/.package-lock.json') >= modified('package-lock.json');
// `npm ci` builds too, through the `prepare` script.
if (installed) npm('run', '--silent', 'build');
else npm('ci', '--no-audit', '--no-fund', '--loglevel=error');
