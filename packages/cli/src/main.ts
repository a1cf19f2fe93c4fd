import { runCli } from './run-cli.js';

// A reader that has gone away, as `head` does, is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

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
