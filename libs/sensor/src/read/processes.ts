// The processes that hold worktrees.

function processExists(pid: number): boolean {
  try {
    // Signal 0 sends nothing. Another user's process refuses it, and so exists.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** Whether the reason of a lock names a process that no longer exists. */
export function holderIsGone(reason: string): boolean {
  const pid = /\bpid[ :=]+([1-9]\d{0,8})\b/i.exec(reason)?.[1];
  return pid !== undefined && !processExists(Number(pid));
}
