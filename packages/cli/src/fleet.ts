// The entry of `workflow-fleet`. It has a bundle of its own, so `workflow-status` loads none of it.
import { runFleet } from '@workflow-status/fleet';
import { fileURLToPath } from 'node:url';

const interrupt = new AbortController();
// A second Ctrl-C ends the process at once.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => interrupt.abort());
// A terminal or a reader that has gone away must not end the fleet in the middle of a step.
process.stdout.on('error', () => interrupt.abort());

void runFleet(process.argv.slice(2), {
  sensor: [process.execPath, fileURLToPath(new URL('../bin/workflow-status.js', import.meta.url))],
  cwd: process.cwd(),
  env: process.env,
  stdout: process.stdout,
  stderr: process.stderr,
  signal: interrupt.signal,
}).then((code) => (process.exitCode = code));
