/**
 * Every path that goes in or comes out is `/`-separated and relative to the root that the reader was opened on,
 * unless its description says otherwise. A changed file outside that root starts with `../`.
 */

export type BackendName = 'binary' | 'nodegit';

export interface OpenOptions {
  /** A folder inside a work tree. */
  cwd: string;
  /** `top` (the default) roots the reader at the top of the work tree, `cwd` at the folder itself. */
  root?: 'top' | 'cwd';
  /** `auto` (the default) tries `prefer` first, and the other back end when that one is absent or would misread. */
  backend?: BackendName | 'auto';
  /** Defaults to `binary`, which a large repository gets in any case. */
  prefer?: BackendName;
  /** Defaults to `process.env`. Variables that redirect git, such as a hook's `GIT_DIR`, are dropped. */
  env?: NodeJS.ProcessEnv;
}

export interface Location {
  /** Absolute, real path of the root. */
  root: string;
  /** Absolute, real path of the top of the work tree. */
  top: string;
  /** The root relative to `top`: empty, or ending in `/`. */
  prefix: string;
  /** Absolute path of this worktree's git directory. */
  gitDir: string;
  /** Absolute path of the git directory that all worktrees share. */
  commonDir: string;
  shallow: boolean;
}

export interface Branch {
  /** Without `refs/heads/` or `refs/remotes/<remote>/`. */
  name: string;
  /** Null for a local branch. */
  remote: string | null;
  sha: string;
}

export interface Remote {
  name: string;
  url: string;
  /** The branch that `refs/remotes/<name>/HEAD` names. */
  head: string | null;
}

export interface Refs {
  /** Local and remote-tracking branches, in the byte order of their full ref names. */
  branches: Branch[];
  /** Sorted by name. */
  remotes: Remote[];
  /** The configured upstream of each local branch that has one, even when the remote-tracking ref is gone. */
  upstreams: Map<string, { remote: string; name: string }>;
}

/** `git am` counts as a rebase. */
export type Operation = 'merge' | 'rebase' | 'cherry-pick' | 'revert' | 'bisect';

export interface Worktree {
  /** Absolute path of its top. */
  path: string;
  /** Absolute path of its git directory. */
  gitDir: string;
  /** Whether the reader was opened in this one. */
  current: boolean;
  /** False when its folder is gone, when it is `broken`, and until `git worktree add` has given it a HEAD. */
  present: boolean;
  /** Its folder is there but no longer links to this repository, which `git worktree repair` mends. */
  broken: boolean;
  /** The reason given to `git worktree lock`: empty when there was none, and null when it is not locked. */
  lock: string | null;
  /** When the lock's file was last written, in milliseconds since 1970. Null when it is not locked. */
  lockedAt: number | null;
  /** The branch that is checked out, or that a rebase or bisect will return to. Null when simply detached. */
  branch: string | null;
  detached: boolean;
  /** Null on a branch with no commit yet. */
  head: string | null;
  operation: Operation | null;
  /** The commits that a half-done merge is merging in, nearly always one. Empty unless `operation` is `merge`. */
  mergeHeads: string[];
}

/** What a question about a worktree needs of it. */
export type WorktreeRef = Omit<Worktree, 'broken' | 'lock' | 'lockedAt' | 'mergeHeads'>;

export interface Stash {
  /** The branch that it was made on, by the name that it had then. Null on a detached HEAD. */
  branch: string | null;
}

export type MergeMethod = 'merge' | 'rebase' | 'squash';

export type UnknownMergeCause = 'git-too-old' | 'no-merge-base' | 'missing-object' | 'no-temporary-folder';

export type TrialMerge =
  | { kind: 'clean' }
  | { kind: 'conflict'; /** Sorted, and never empty. */ paths: string[] }
  | { kind: 'unknown'; cause: UnknownMergeCause; /** Names the cause and the remedy. */ detail: string };

/** A part that is not set is empty. */
export interface Identity {
  name: string;
  email: string;
}

export interface Commit {
  sha: string;
  parents: string[];
  /** As the commit records it, without `.mailmap`. */
  author: Identity;
  /** The subject and the body, without the final line break. */
  message: string;
  /** ISO 8601 with the author's offset, as `%aI` prints it. */
  authorDate: string;
  /** ISO 8601 with the committer's offset, as `%cI` prints it. */
  commitDate: string;
}

export interface LogEntry extends Commit {
  /** Sorted, without rename detection. A merge lists only the paths that differ from every parent. */
  paths: string[];
}

export interface RecentCommit extends Commit {
  /** The merge that brought this commit in, or its own id when it is on the first-parent chain. */
  landedIn: string;
}

/** What git knows of a file or folder. A commit gives only `committed`, `submodule` or `absent`. */
export type Tracking =
  /** The commit, or the worktree's HEAD, has it. It may have been edited since. */
  | 'committed'
  /** It is new, and `status` lists it. */
  | 'uncommitted'
  /** It is on disk, but neither HEAD nor `status` has it under this name. */
  | 'ignored'
  /** It is a submodule, or its path is inside one. */
  | 'submodule'
  | 'absent';

export interface FileChange {
  path: string;
  /** Insertions plus deletions; 0 for a binary file. */
  lines: number;
}

export type UnreadableReason = 'too-large' | 'not-a-file' | 'outside-root' | 'io';

export type FileRead =
  | {
      kind: 'file';
      bytes: Buffer;
      /** The path is a symbolic link to a file inside the repository. */ symlink: boolean;
    }
  | { kind: 'absent' }
  | { kind: 'unreadable'; reason: UnreadableReason; /** Names the cause, with no absolute path. */ detail: string };

export interface DirEntry {
  name: string;
  /** A symbolic link has the type of what it points to, and `other` when that is outside the repository or absent. */
  type: 'file' | 'directory' | 'other';
}

/** A folder's entries. One that is there but cannot be listed has none, and `unreadable` says why. */
export type Listing = DirEntry[] & { unreadable?: { reason: UnreadableReason; detail: string } };

/**
 * The files of a work tree or of a commit. Both follow symbolic links inside the repository, and both need a name's
 * exact capitals. No method rejects or blocks on what it finds at a path. When git cannot read the commit itself,
 * `read` says `unreadable` and `list` rejects with `GitError`.
 */
export interface FileSource {
  /** `maxBytes` defaults to `MAX_DOCUMENT_BYTES`. */
  read(path: string, maxBytes?: number): Promise<FileRead>;
  /** What `read` gives for each path, in the same order. Cheapest for files that `list` has shown. */
  readAll(paths: readonly string[], maxBytes?: number): Promise<FileRead[]>;
  /** Sorted by name; empty when there is no such folder. */
  list(dir: string): Promise<Listing>;
}

/** The files on disk in a worktree, or those of a commit. */
export type Place = { worktree: WorktreeRef } | { commit: string };

/**
 * Read-only access to one repository. Calls made together are answered together, so asking about a hundred
 * branches at once costs about as many processes as asking about one. Commits are named by full id, except in
 * `commit`. A method rejects only with `GitError`. A reader remembers refs, worktrees and status from the first time
 * it is asked, so open a new one for each look at the repository.
 */
/** How far down the first parents a search goes: to a commit's ancestors, which it leaves out, or over so many commits. */
export type Reach = { since: string } | { depth: number };

export interface GitReader {
  readonly backend: BackendName;
  readonly location: Location;
  /**
   * A reader whose root is another folder, given from the top. The two share all that they read, and closing one
   * closes both. @throws GitError when the folder is outside the work tree.
   */
  at(folder: string): GitReader;
  refs(): Promise<Refs>;
  /** The author of a commit made here, from the environment and then the configuration. Null when neither names one. */
  identity(): Promise<Identity | null>;
  /** The current worktree first, then the others by path. A bare parent is not listed. */
  worktrees(): Promise<Worktree[]>;
  /** Sorted staged, unstaged and untracked paths under the root. Untracked folders are listed file by file. */
  status(worktree: WorktreeRef): Promise<string[]>;
  /** Those paths of `status` that have conflicts. */
  unmerged(worktree: WorktreeRef): Promise<string[]>;
  /** Newest first. All worktrees share them. */
  stashes(): Promise<Stash[]>;
  /**
   * Whether the answers so far may mix two states: refs, the list of worktrees, or a worktree's HEAD, index or operation
   * changed since the reader was opened, or git is changing them now. Ask it last, after `status`. When what was read
   * looks like a command's half-done work and is brand new, it watches for up to 250 ms before it says no.
   */
  hasMoved(): Promise<boolean>;
  /** In a sparse checkout, a tracked file that is left out is read from that worktree's HEAD. */
  files(place: Place): FileSource;
  /**
   * The file or folder that a path leads to once symbolic links are followed. Null when nothing is there, or when it is
   * outside the repository. Questions about history and changes follow no link, so give them this path.
   */
  realPath(place: Place, path: string): Promise<string | null>;
  /** Says it of what the path leads to. */
  tracking(place: Place, path: string): Promise<Tracking>;
  /** Whether git would ignore a new file at this path. */
  wouldIgnore(worktree: WorktreeRef, path: string): Promise<boolean>;
  /** The commit that an id, a unique abbreviation of one, or a branch or tag name stands for. */
  commit(name: string): Promise<Commit | null>;
  /** Commits that a tip reaches and no excluded commit does; parents before children, the same on both back ends. */
  log(tips: readonly string[], exclude: readonly string[]): Promise<LogEntry[]>;
  /**
   * Up to `limit` commits of `tip`'s history, after the first `skip`, with the last to land first: it goes down the first
   * parents, and each merge is followed by the commits that it brought in. Fewer than `limit` means that the history ends.
   */
  recentCommits(tip: string, page: { limit: number; skip?: number }): Promise<RecentCommit[]>;
  /**
   * The sorted paths that differ from the commit's first parent, so a merge gives all that it brought in. Null for a
   * commit at which a shallow history is cut off.
   */
  commitPaths(sha: string): Promise<string[] | null>;
  /** The same set as `log`, as ids alone. */
  reachable(tips: readonly string[], exclude: readonly string[]): Promise<Set<string>>;
  /** Whether some branch, tag or remote-tracking ref holds the commit. */
  isOnRef(sha: string): Promise<boolean>;
  /** True for the commit itself. Null when a shallow history cannot tell. */
  isAncestor(ancestor: string, descendant: string): Promise<boolean | null>;
  /** Null when the histories share nothing, or a shallow history hides it. */
  mergeBase(a: string, b: string): Promise<string | null>;
  /**
   * How `target` took in all the work of `tip`'s own commits, whatever became of it later. Null when some is missing,
   * when that cannot be told, and when `tip` is on the first-parent chain of `target`. Changes to the files and folders
   * in `ignore` need not have been taken in, unless `tip` changed nothing else.
   */
  mergedInto(tip: string, target: string, options?: { ignore?: readonly string[] }): Promise<MergeMethod | null>;
  /** Whether two commits would merge, in either order. It adds nothing to the repository, and runs no merge driver. */
  tryMerge(a: string, b: string): Promise<TrialMerge>;
  /** The paths of `diff`, from trees alone. */
  changedPaths(from: string, to: string): Promise<string[]>;
  /** Sorted by path, without rename detection. */
  diff(from: string, to: string): Promise<FileChange[]>;
  /** The lines that `to` adds to one file, without their `+`. */
  addedLines(from: string, to: string, path: string): Promise<string[]>;
  /** What `git log -1 <tip> -- <paths>` finds, with files and folders taken literally. */
  lastCommitTouching(tip: string, paths: readonly string[]): Promise<Commit | null>;
  /** Newest first, up to `limit` commits down the first parents of `tip` that changed one of the files or folders. */
  commitsTouching(tip: string, paths: readonly string[], limit: number, reach?: Reach): Promise<Commit[]>;
  /** Those of the files that differ between a commit and a place, sorted. Untracked files count; ignored ones don't. */
  changedSince(sha: string, place: Place, paths: readonly string[]): Promise<string[]>;
  /** The blob id that `git hash-object` gives the file at a place, or null when it is absent. */
  blobId(place: Place, path: string): Promise<string | null>;
  /** Ends any helper process. */
  close(): void;
}

export type GitErrorCode =
  /** The folder does not exist, is in no work tree, or belongs to a bare repository. */
  | 'not-a-repository'
  /** There is no git binary, and nodegit cannot stand in. */
  | 'git-missing'
  /** nodegit was asked for by name, and is not built or would misread this repository. */
  | 'backend-unusable'
  /** The answer needs content that this clone lacks, as a partial clone may. Other questions still get theirs. */
  | 'missing-object'
  /** git refused or failed, as it does on a corrupt or foreign-owned repository. */
  | 'failed';

/** The message names the cause and the remedy. */
export class GitError extends Error {
  override readonly name = 'GitError';

  constructor(
    readonly code: GitErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
