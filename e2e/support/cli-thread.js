// Runs the built CLI's commands in a worker thread, for `in-process.ts`.
import { Readable, Writable } from 'node:stream';
import { parentPort, workerData } from 'node:worker_threads';

const { replies } = workerData;

async function run({ args, cwd, env }) {
  const { runCli } = await import(new URL('../../packages/cli/dist/run-cli.js', import.meta.url));
  const printed = { stdout: '', stderr: '' };
  const into = (name) =>
    new Writable({
      write(chunk, _encoding, done) {
        printed[name] += chunk;
        done();
      },
    });
  const status = await runCli(args, {
    cwd,
    env,
    stdin: Readable.from([]),
    stdout: into('stdout'),
    stderr: into('stderr'),
  });
  return { status, ...printed };
}

parentPort.on('message', async ({ answered, ...request }) => {
  replies.postMessage(await run(request).catch((error) => ({ status: null, stdout: '', stderr: error.stack })));
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
});
