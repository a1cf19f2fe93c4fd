import fs from 'node:fs';
import { Writable } from 'node:stream';
import { runCli } from './run-cli.js';

function quit(problem: string, { message }: Error): never {
  process.stderr.write(`workflow-status: ${problem}: ${message}\n`);
  process.exit(1);
}

/** Node's own stream for a file drops, with no error, what a nearly full disk does not take. */
function wholeWrites(fd: number): Writable {
  return new Writable({
    write(chunk: Buffer, _encoding, done) {
      try {
        fs.writeFileSync(fd, chunk);
      } catch (error) {
        return done(error as Error);
      }
      done();
    },
  });
}

function currentFolder(): string {
  try {
    return process.cwd();
  } catch (error) {
    return quit('the current folder cannot be read', error as Error);
  }
}

const stdout = fs.fstatSync(1).isFile() ? wholeWrites(1) : process.stdout;
stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has gone away, as `head` does, is no fault.
  if (error.code !== 'EPIPE') quit('the output cannot be written', error);
});

const shell = {
  cwd: currentFolder(),
  env: process.env,
  get stdin() {
    return process.stdin;
  },
  stdout,
  get stderr() {
    return process.stderr;
  },
};

// Setting the code, rather than exiting, lets a slow pipe drain. The bundle is CommonJS, which has no top-level await.
void runCli(process.argv.slice(2), shell).then((code) => (process.exitCode = code));
