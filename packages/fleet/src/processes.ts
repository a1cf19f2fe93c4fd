import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pidtree from 'pidtree';

const GRACE_MS = 5000;
const CHECK_MS = 50;

/** Whether the process was there to get it. A negative pid is a process group. */
function send(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export const isAlive = (pid: number): boolean => send(pid, 0);

/** Whether a process works in a folder. Only Linux tells. */
export function worksIn(pid: number, folder: string): boolean {
  try {
    return `${fs.readlinkSync(`/proc/${pid}/cwd`)}${path.sep}`.startsWith(`${folder}${path.sep}`);
  } catch {
    return false;
  }
}

/** Ends the process group that `leader` started, and those of its descendants that have left the group. */
export async function endProcessTree(leader: number): Promise<void> {
  // A leader that has ended has no descendants to list.
  const descendants = isAlive(leader) ? await pidtree(leader).catch(() => []) : [];
  let left = [-leader, ...descendants].filter((pid) => send(pid, 'SIGTERM'));
  for (let waited = 0; left.length > 0 && waited < GRACE_MS; waited += CHECK_MS) {
    await sleep(CHECK_MS);
    left = left.filter(isAlive);
  }
  for (const pid of left) send(pid, 'SIGKILL');
}
