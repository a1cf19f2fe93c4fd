import { scratchDir } from '@workflow-status/fixtures';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

/** An empty verdaccio on loopback, with no uplink. `npmrc` sends our scope there, and no other package. */
export async function startRegistry() {
  const script = fileURLToPath(new URL('serve-registry.js', import.meta.url));
  const child = spawn(process.execPath, [script, scratchDir()], { stdio: ['pipe', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  for await (const port of createInterface(child.stdout)) {
    const url = `http://127.0.0.1:${port}/`;
    return {
      url,
      npmrc: `@workflow-status:registry=${url}\n//127.0.0.1:${port}/:_authToken=any\n`,
      async stop() {
        child.stdin.end();
        await exited;
      },
    };
  }
  throw new Error('verdaccio did not start');
}
