import { setFlagsFromString } from 'node:v8';
import { runCli } from './run-cli.js';

// A reader that has gone away, as `head` does, is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

// A run is over before most optimised code pays for its compiling, so only the hottest functions get it: a third less
// CPU for a thousand units. Later versions of V8 lack this flag, and would complain of it on stderr. Node's own
// modules load more slowly once a flag has changed, so this comes after `process.stdout` is first used.
if (process.versions.v8.startsWith('11.')) setFlagsFromString('--interrupt-budget=2000000');

const shell = {
  cwd: process.cwd(),
  env: process.env,
  get stdin() {
    return process.stdin;
  },
  stdout: process.stdout,
  get stderr() {
    return process.stderr;
  },
};

// Setting the code, rather than exiting, lets a slow pipe drain. The bundle is CommonJS, which has no top-level await.
void runCli(process.argv.slice(2), shell).then((code) => (process.exitCode = code));
