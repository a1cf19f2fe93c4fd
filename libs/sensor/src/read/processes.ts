// The processes that hold worktrees. Most of this is known only on Linux, from /proc.
import type { BranchState, WorktreeState } from '../model/branch.js';
import fs from 'node:fs';
import path from 'node:path';

/** `/proc` counts time in hundredths of a second on every architecture that Node runs on. */
const TICK_MS = 10;
/** The kernel gives its first pid namespace this fixed number. */
const HOST_NAMESPACE = 'pid:[4026531836]';
/** File times and process times come from different clocks. */
const CLOCK_SLACK_MS = 1000;

/** A shell may only be a terminal that was left open, and a git may be that of another run of ours. */
const NO_AGENT = /^-?(?:(?:ba|da|z|k|c|tc|fi|a)?sh|nu|pwsh|tmux.*|screen|git(?:-.*)?)$/;

/** Null when there is no `/proc`, the process has ended, or it is another user's. */
function fromProc(read: () => string): string | null {
  try {
    return read();
  } catch {
    return null;
  }
}

const procFile = (name: string) => fromProc(() => fs.readFileSync(`/proc/${name}`, 'utf8'));

const bootTime = () => Date.now() - 1000 * parseFloat(procFile('uptime') ?? 'NaN');

/** https://man7.org/linux/man-pages/man5/proc_pid_stat.5.html */
function statOf(pid: number): { name: string; zombie: boolean; parent: number; startedAt: number } | null {
  const [, name, rest] = /^\d+ \((.*)\) (.*)$/s.exec(procFile(`${pid}/stat`) ?? '') ?? [];
  if (name === undefined || rest === undefined) return null;
  const fields = rest.split(' ');
  return {
    name,
    zombie: fields[0] === 'Z',
    parent: Number(fields[1]),
    startedAt: bootTime() + Number(fields[19]) * TICK_MS,
  };
}

function processExists(pid: number): boolean {
  try {
    // Signal 0 sends nothing. Another user's process refuses it, and so exists.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** In a sandbox or container that began after the lock was written, the holder was outside, and cannot be seen. */
function isHolderHidden(lockedAt: number): boolean {
  const namespace = fromProc(() => fs.readlinkSync('/proc/self/ns/pid'));
  return namespace !== HOST_NAMESPACE && lockedAt > bootTime() && (statOf(1)?.startedAt ?? 0) > lockedAt;
}

/** Whether the reason of a lock names a process that has ended. */
export function holderIsGone({ reason, lockedAt }: { reason: string; lockedAt: number | null }): boolean {
  // Claude Code puts the pid last, after a name that may hold anything.
  const pid = Number([...reason.matchAll(/\bpid[ :=]+([1-9]\d{0,8})\b/gi)].at(-1)?.[1]);
  if (Number.isNaN(pid) || (lockedAt !== null && isHolderHidden(lockedAt))) return false;
  const stat = statOf(pid);
  // A process that started after the lock was written has only inherited the number.
  if (stat) return stat.zombie || (lockedAt !== null && stat.startedAt > lockedAt + CLOCK_SLACK_MS);
  return !processExists(pid);
}

/** This process and those that started it. They are the caller, and no other agent. */
function ownLineage(): Set<number> {
  const pids = new Set([process.pid]);
  for (const pid of pids) pids.add(statOf(pid)?.parent ?? pid);
  return pids;
}

/** For each of the folders, a process that works in it. One folder may lie inside another. */
export function findOccupants(folders: readonly string[]): Map<string, NonNullable<WorktreeState['occupant']>> {
  const occupants = new Map<string, { pid: number; name: string }>();
  const innermostFirst = folders.toSorted((a, b) => b.length - a.length);
  const own = ownLineage();
  const pids = fs.existsSync('/proc/self') ? fs.readdirSync('/proc').map(Number).filter(Number.isInteger) : [];
  for (const pid of pids.filter((each) => !own.has(each)).sort((a, b) => a - b)) {
    const cwd = fromProc(() => fs.readlinkSync(`/proc/${pid}/cwd`));
    const folder = innermostFirst.find((each) => `${cwd}${path.sep}`.startsWith(each + path.sep));
    const name = folder === undefined || occupants.has(folder) ? undefined : statOf(pid)?.name;
    if (folder !== undefined && name !== undefined && !NO_AGENT.test(name)) occupants.set(folder, { pid, name });
  }
  return occupants;
}

/** Whether the lock's holder or the occupant of a branch's worktree has ended since the branch was read. */
export function hasAgentLeft({ lock, worktree }: BranchState): boolean {
  const occupant = worktree?.occupant;
  return Boolean(
    (lock && !lock.holderGone && holderIsGone(lock)) || (occupant && statOf(occupant.pid)?.zombie !== false),
  );
}
