import type { BackendName, FileChange } from './types.js';

export interface RawRef {
  /** In full, as in `refs/heads/main`. */
  name: string;
  id: string;
  /** The full name that a symbolic ref points to. */
  target: string | null;
}

/** A key with its section and variable in lower case, and its value. Later entries win. */
export type ConfigEntry = readonly [key: string, value: string];

export interface RawObject {
  type: string;
  size: number;
  /** Null when the object is larger than was asked for. */
  bytes: Buffer | null;
}

/** libgit2 can be asked for a blob's size only by way of a tree that holds it. */
export interface BlobAddress {
  id: string;
  tree: string;
  name: string;
}

export interface GraphCommit {
  sha: string;
  tree: string;
  /** The commit date in seconds. */
  time: number;
  parents: string[];
}

export type TreePair = readonly [from: string, to: string];

export type CommitPair = readonly [ours: string, theirs: string];

/** An entry that differs between two trees. One that is a folder on one side only appears once as each kind. */
export interface TreeChange {
  name: string;
  /** Set for a folder, with the empty tree for a side that lacks it. */
  subtrees: TreePair | null;
}

export interface FileComparison {
  trees: TreePair;
  path: string;
  /** `from` is null unless the older tree has a file of the same kind there. */
  blobs: { from: string | null; to: string };
}

export interface LoggedStash {
  id: string;
  /** Empty when it is not at hand. */
  message: string;
}

export interface DirtyPath {
  path: string;
  untracked: boolean;
  /** The index differs from HEAD there. */
  staged: boolean;
  unmerged: boolean;
  /** The mode that git would record for what is on disk; 0 when it would record nothing. */
  mode: number;
}

/**
 * The little that differs between the git binary and libgit2. Everything else is computed from these answers by
 * shared code, which is why the two cannot drift apart. Paths are relative to the top of the work tree.
 */
export interface Backend {
  readonly name: BackendName;
  readonly top: string;
  readonly gitDir: string;
  /** Read once, when the repository is opened. */
  config(): Promise<ConfigEntry[]>;
  /** Local and remote-tracking branches, without symbolic refs that lead nowhere. */
  branchRefs(): Promise<RawRef[]>;
  /** What each tag points to, which may be a tag object. */
  tagIds(): Promise<string[]>;
  /** A worktree's own ref, such as `HEAD`, as an id or as `ref: <name>`. */
  worktreeRef(gitDir: string, name: string): Promise<string | null>;
  /** Newest first. */
  stashLog(): Promise<LoggedStash[]>;
  /** The id of the commit that a plain name stands for. */
  resolve(name: string): Promise<string | null>;
  object(id: string, maxBytes: number): Promise<RawObject | null>;
  /** Like `object`, but learns the size without loading the content. */
  blob(file: BlobAddress, maxBytes: number): Promise<RawObject | null>;
  /** About `count` commits that these existing commits reach, the nearest first. */
  history(tips: readonly string[], count: number): Promise<GraphCommit[]>;
  /**
   * The commits down the first parents of `tip` that differ from their first parent at or below one of the paths. Only a
   * shortcut: libgit2 has nothing like it, and gives the same answers without.
   */
  readonly firstParentChanges?: (tip: string, paths: readonly string[]) => AsyncIterable<GraphCommit[]>;
  /** Compares each pair of trees, one level deep. */
  compareTrees(pairs: readonly TreePair[]): Promise<TreeChange[][]>;
  countLines(trees: TreePair): Promise<FileChange[]>;
  addedLines(file: FileComparison): Promise<string[]>;
  /**
   * Merges each pair in the bare repository at `scratch`, and gives the paths that conflict, perhaps more than once.
   * Null when this version of git cannot.
   */
  conflicts(scratch: string, pairs: readonly CommitPair[]): Promise<string[][] | null>;
  /** `prefix` is empty or ends in `/`. */
  status(top: string, prefix: string): Promise<DirtyPath[]>;
  /** Whether an ignore rule matches a path, whether or not a file is there. */
  ignores(top: string, path: string): Promise<boolean>;
  /** The blob id of a regular file, after line-ending conversion and filters. */
  hashFile(top: string, path: string): Promise<string>;
  close(): void;
}
