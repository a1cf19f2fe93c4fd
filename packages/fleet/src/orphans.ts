import { listWorktrees } from './clone.js';
import type { Git } from './git.js';
import { endProcessTree, isAlive, worksIn } from './processes.js';
import { turnBehind } from './turn.js';

/**
 * Looks after the agents of a fleet that was killed: it ends those that are overdue, and lifts the locks of those that are gone.
 * @param own The folders of this fleet's turns.
 * @returns The folders in which such an agent still works.
 */
export async function tendOrphans(
  git: Git,
  own: readonly string[],
  now: number,
  say: (event: string) => void,
): Promise<string[]> {
  const live: string[] = [];
  for (const worktree of await listWorktrees(git)) {
    const turn = own.includes(worktree.path) ? null : turnBehind(worktree);
    if (turn === null) continue;
    if (now <= turn.deadline && isAlive(turn.pid)) {
      live.push(worktree.path);
      continue;
    }
    // By now the pid may be another program's.
    if (worksIn(turn.pid, worktree.path)) {
      say(`the turn in ${worktree.path} ran out of time`);
      await endProcessTree(turn.pid);
    }
    await git.ask('worktree', 'unlock', worktree.path);
  }
  return live;
}
