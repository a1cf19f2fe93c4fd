// A CLI process spends most of its time loading. A thread loads once for each test file, and a test can wait for it
// as it would for `spawnSync`.
import { afterAll } from '@jest/globals';
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads';

const TIMEOUT_MS = 60_000;

function startThread() {
  const { port1, port2 } = new MessageChannel();
  const options = { workerData: { replies: port2 }, transferList: [port2] };
  return { worker: new Worker(new URL('cli-thread.js', import.meta.url), options), replies: port1 };
}

let thread;
afterAll(() => thread?.worker.terminate());

/** The exit code and the output of one command line. */
export function runInProcess(args, cwd, env) {
  const { worker, replies } = (thread ??= startThread());
  const answered = new Int32Array(new SharedArrayBuffer(4));
  worker.postMessage({ args, cwd, env, answered });
  if (Atomics.wait(answered, 0, 0, TIMEOUT_MS) === 'timed-out') {
    void worker.terminate();
    thread = undefined;
    throw new Error(`workflow-status ${args.join(' ')} did not end`);
  }
  return { ...receiveMessageOnPort(replies).message };
}
