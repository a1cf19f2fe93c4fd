import { isolatedEnv, scratchDir } from '@workflow-status/fixtures';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';

/** An environment whose `git` runs some shell first. */
export function wrappedGit(script) {
  const bin = scratchDir();
  const git = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  fs.writeFileSync(`${bin}/git`, `#!/bin/sh\n${script}\nexec ${git} "$@"\n`, { mode: 0o755 });
  return isolatedEnv({ PATH: `${bin}:${process.env.PATH}` });
}

/** An environment for git, and the arguments of each process that was started in it. */
export function countingGit() {
  const log = `${scratchDir()}/calls`;
  return { env: wrappedGit(`echo "$*" >> ${log}`), calls: () => fs.readFileSync(log, 'utf8').trim().split('\n') };
}
