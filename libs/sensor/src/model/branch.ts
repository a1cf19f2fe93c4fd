// Branches and worktrees, and the questions that every stage asks about them.
import type { LogEntry } from '@workflow-status/git-reader';

/** What git says about a branch: its local ref, its remote-tracking ref and its worktree. Or about a detached worktree. */
export interface BranchState {
  /** Unique within a run: the name, or the path of a detached worktree. */
  id: string;
  /** Null for a detached worktree. */
  name: string | null;
  isDefault: boolean;
  /** The commit that it is read at. Null before the first commit. */
  tip: string | null;
  /** The tip of the local branch. */
  local: string | null;
  /** Such as `origin/feat/07-csv`. */
  remoteRef: string | null;
  /** The remote-tracking tip, unless the default branch contains it. */
  remoteTip: string | null;
  /** A remote has the branch, or had it. */
  published: boolean;
  worktree: WorktreeState | null;
  /** From `git worktree lock`. `holderGone` is set when the reason names a process that no longer exists. */
  lock: { reason: string; lockedAt: number | null; holderGone: boolean } | null;
  /** The commits that the default branch lacks, parents first. */
  commits: readonly LogEntry[];
  /** The merge base with the default branch. */
  fork: string | null;
  /** The committer date of that merge base. */
  forkDate: string | null;
  /** The committer date of the tip, in UTC. */
  date: string | null;
  /** How many local commits are on neither the default branch nor a remote. When detached: on no ref. */
  unpushed: number;
  /** Why its worktree, or its copy of the plan, could not be read. */
  unreadable: string | null;
}

export interface WorktreeState {
  path: string;
  /** The caller runs in this worktree. */
  current: boolean;
  /** What git is in the middle of, such as `rebase`. */
  operation: string | null;
  /** In a half-done merge: the commits that are being merged in, and whether the default branch contains them. */
  merging: { heads: readonly string[]; fromDefault: boolean } | null;
  /** A process other than a shell that has its working directory here. It is not looked for in the caller's worktree. */
  occupant: { pid: number; name: string } | null;
  dirty: readonly string[];
  /** Paths with unresolved conflicts. */
  unmerged: readonly string[];
  /** A hash of what the dirty files contain. Null when the worktree is clean. */
  dirtyHash: string | null;
}

/** A branch, with what it means for one plan. */
export interface BranchFacts extends BranchState {
  /** It had commits of its own, and all of their work has reached the default branch. */
  takenIn: boolean;
  /** One of its commits changes a file outside the plan. */
  hasWork: boolean;
  /** Its uncommitted files that are outside the plan. */
  dirtyWork: readonly string[];
  /** It belongs to a unit that the default branch no longer lists. */
  ofFormerUnit: boolean;
  /** The ids of units that it adds to the plan without beginning them. They are not listed. */
  proposes: readonly string[];
  /** The identities of units that it has further along than the default branch, where a shallow history hides why. */
  mayAdvance: readonly string[];
}

export const DETACHED_HEAD = 'a detached HEAD';

/** What a message calls a branch. */
export const branchLabel = (name: string | null | undefined): string => name ?? DETACHED_HEAD;

export const isDirty = ({ worktree }: BranchState): boolean => (worktree?.dirty.length ?? 0) > 0;

export const isLocked = ({ lock }: BranchState): boolean => lock !== null && !lock.holderGone;

/** All of its work is on the default branch, and nobody is using it. Such a branch says nothing about its unit. */
export const isLeftover = (branch: BranchState & Pick<BranchFacts, 'takenIn'>): boolean =>
  branch.takenIn && !isDirty(branch) && !isLocked(branch);

const DAY_MS = 86_400_000;

/** Age is measured against the default branch's last commit, so that no answer needs a clock. */
export const olderThan =
  (days: number, now: string) =>
  (date: string | null): boolean =>
    date !== null && Date.parse(now) - Date.parse(date) > days * DAY_MS;

/** One commit can have a wrong date, so the others and the merge base must be old too. */
export const isOldBranch = ({ date, forkDate, commits }: BranchState, isOld: ReturnType<typeof olderThan>): boolean =>
  isOld(date) && (forkDate === null || isOld(forkDate)) && commits.every(({ commitDate }) => isOld(commitDate));

/** Whether a commit is one of the branch's own. */
export const hasCommit = ({ commits }: BranchState, sha: string | null | undefined): boolean =>
  commits.some((commit) => commit.sha === sha);

/** What to call the branch's tip in a git command. */
export const refOf = ({ name, local, tip, remoteRef }: BranchState): string | null =>
  (local === tip ? name : remoteRef) ?? tip;

/** A branch that is not checked out and has no commit of its own is just an older copy of the default branch. */
export const holdsWork = ({ worktree, commits }: BranchState): boolean => worktree !== null || commits.length > 0;

export const commitsWithPaths = (commits: readonly LogEntry[], move: (path: string) => string): LogEntry[] =>
  commits.map((commit) => ({ ...commit, paths: commit.paths.map(move) }));

/** The branch, with every path that it has changed put in other terms. */
export function withPaths<B extends BranchState>(branch: B, move: (path: string) => string): B {
  const { worktree, commits } = branch;
  return {
    ...branch,
    commits: commitsWithPaths(commits, move),
    worktree: worktree && { ...worktree, dirty: worktree.dirty.map(move), unmerged: worktree.unmerged.map(move) },
  };
}

/** The files that a branch changes, committed or not. */
export const pathsOfBranch = ({ commits, worktree }: BranchState): string[] => [
  ...commits.flatMap(({ paths }) => paths),
  ...(worktree?.dirty ?? []),
];
