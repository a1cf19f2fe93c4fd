// Usage: node tools/bootstrap.js
// Installs and builds whatever is missing or out of date. Plain JavaScript, since it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';

const root = new URL('..', import.meta.url);
const modified = (name) => fs.statSync(new URL(name, root), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Prints only a failure, and to stderr, so that `npm start --silent -- --json-only` prints JSON alone. */
function npm(...args) {
  const { status, stdout } = spawnSync('npm', args, { cwd: root, stdio: ['ignore', 'pipe', 2] });
  if (status === 0) return;
  console.error(String(stdout));
  process.exit(status ?? 1);
}

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  console.error('Installing and building. This takes about a minute, once.');
  // `npm ci` builds too, through the `prepare` script.
  npm('ci', '--no-audit', '--no-fund', '--loglevel=error');
} else {
  // One compiler run is faster than Nx's one for each project, and it also skips what has not changed.
  npm('run', '--silent', 'prepare');
}
