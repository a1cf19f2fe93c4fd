import type { LoggedStash } from './backend.js';
import { readGitFile } from './git-dir.js';
import type { Objects } from './objects.js';
import type { Stash } from './types.js';

/** `<old id> <new id> <who and when>\t<message>` */
const LOG_LINE = /^[0-9a-f]+ ([0-9a-f]+) [^\t\n]*\t?(.*)$/gm;

/** A branch's name holds no colon and no space. */
const MADE_ON = /^(?:WIP on|On) (?:\(no branch\)|([^: ]+)):/;

export function readStashLog(commonDir: string): LoggedStash[] {
  const lines = [...(readGitFile(commonDir, 'logs/refs/stash') ?? '').matchAll(LOG_LINE)];
  return lines.map(([, id = '', message = '']) => ({ id, message })).reverse();
}

/** An autostash, or one from `git stash store`, is logged under other words. Its commit still names the branch. */
export function listStashes(log: readonly LoggedStash[], objects: Objects): Promise<Stash[]> {
  return Promise.all(
    log.map(async ({ id, message }) => {
      const match = MADE_ON.exec(message) ?? MADE_ON.exec((await objects.findCommit(id))?.message ?? '');
      return { branch: match?.[1] ?? null };
    }),
  );
}
