import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import type { Host, SenseOptions } from '@workflow-status/sensor';
import { assertOptions } from '@workflow-status/sensor/flags';
import { PassThrough } from 'node:stream';
import { createServer } from './server.js';

/** Serves on stdin and stdout, in whichever version of the protocol the client opens with. @throws OptionError */
export function serve(options: SenseOptions = {}, host: Host = {}): void {
  assertOptions(options);
  // The SDK drops the calls under way when its input ends. Ours never does, so the process ends once they are answered.
  const input = process.stdin.pipe(new PassThrough(), { end: false });
  // A client that has gone away sends nothing more.
  process.stdout.on('error', () => process.stdin.destroy());
  serveStdio(() => createServer(options, host), {
    transport: new StdioServerTransport(input, process.stdout),
    onerror: ({ message }) => process.stderr.write(`workflow-status mcp: ${message}\n`),
  });
}
