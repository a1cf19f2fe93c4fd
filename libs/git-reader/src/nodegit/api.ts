// The part of nodegit that this package uses. It is declared here because nodegit is optional and ships no types.

/** A native object that is only ever handed back to nodegit. */
type Handle<Name extends string> = { readonly handle?: Name };

export interface Oid {
  tostrS(): string;
}

export interface OdbObject {
  type(): number;
  size(): number;
  data(): Handle<'memory'>;
}

export interface Index {
  getByPath(path: string, stage: number): { flags: number; flagsExtended: number } | undefined;
  hasConflicts(): boolean | number;
  entries(): { path: string; flags: number }[];
}

export interface Repository {
  path(): string;
  workdir(): string | null | undefined;
  odb(): Promise<{ read(id: string): Promise<OdbObject> }>;
  index(): Promise<Index>;
  createRevWalk(): { push(id: string): number; fastWalk(count: number): Promise<Oid[]> };
}

export interface DiffFile {
  path(): string;
  mode(): number;
  size(): number;
}

export interface Delta {
  newFile(): DiffFile;
}

export interface Diff {
  numDeltas(): number;
  getDelta(index: number): Delta;
  patches(): Promise<(Delta & { lineStats(): { total_additions: number; total_deletions: number } })[]>;
  toBuf(format: number): Promise<string>;
}

export interface DiffOptions {
  flags?: number;
  pathspec?: string[];
  maxSize?: number;
  contextLines?: number;
  idAbbrev?: number;
  ignoreSubmodules?: number;
}

export interface StatusEntry {
  status(): number;
  headToIndex(): Delta | null | undefined;
  indexToWorkdir(): Delta | null | undefined;
}

export interface Reference {
  isSymbolic(): boolean;
  symbolicTarget(): string;
  target(): Oid;
  resolve(): Promise<Reference>;
}

export type TreeHandle = Handle<'tree'>;
type StatusList = { entrycount(): number };
type Constants<Name extends string> = Record<Name, number>;

export interface NodeGit {
  Blob: { prototype: { content(this: { rawcontent(): Handle<'memory'>; rawsize(): number }): Buffer } };
  Config: { LEVEL: Constants<'SYSTEM' | 'XDG' | 'GLOBAL'> };
  Diff: {
    treeToTree(repo: Repository, from: TreeHandle | null, to: TreeHandle, options: DiffOptions): Promise<Diff>;
    treeToIndex(repo: Repository, from: null, to: Index, options: DiffOptions): Promise<Diff>;
    OPTION: Constants<'DISABLE_PATHSPEC_MATCH' | 'FORCE_TEXT' | 'INDENT_HEURISTIC'>;
    FORMAT: Constants<'PATCH'>;
  };
  Error: { CODE: Constants<'ENOTFOUND' | 'EAMBIGUOUS' | 'EINVALIDSPEC' | 'EPEEL'> };
  Filter: { MODE: Constants<'TO_ODB'>; FLAG: Constants<'ALLOW_UNSAFE'> };
  FilterList: {
    load(
      repo: Repository,
      blob: null,
      path: string,
      mode: number,
      flags: number,
    ): Promise<{ applyToFile(repo: Repository, path: string): Promise<string> } | null | undefined>;
  };
  Ignore: { pathIsIgnored(repo: Repository, path: string): Promise<number> };
  Libgit2: { opts(option: number, level: number): string; OPT: Constants<'GET_SEARCH_PATH'> };
  Merge: { commits(repo: Repository, ours: string, theirs: string): Promise<Index> };
  Object: { type2String(type: number): string };
  Reference: { list(repo: Repository): Promise<string[]>; lookup(repo: Repository, name: string): Promise<Reference> };
  Repository: {
    openExt(folder: string, flags: number, ceilings: string): Promise<Repository>;
    OPEN_FLAG: Constants<'OPEN_NO_SEARCH' | 'OPEN_CROSS_FS'>;
  };
  Revparse: { single(repo: Repository, expression: string): Promise<{ id(): Oid }> };
  Status: {
    byIndex(list: StatusList, index: number): StatusEntry;
    OPT: Constants<'INCLUDE_UNTRACKED' | 'RECURSE_UNTRACKED_DIRS' | 'DISABLE_PATHSPEC_MATCH'>;
    STATUS: Constants<'WT_NEW' | 'WT_DELETED' | 'CONFLICTED'>;
  };
  StatusList: { create(repo: Repository, options: { flags: number; pathspec?: string[] }): Promise<StatusList> };
  Submodule: { IGNORE: Constants<'NONE'> };
  Tree: { lookup(repo: Repository, id: string): Promise<TreeHandle> };
}

/** The addon, and one repository opened with it. */
export interface Opened {
  git: NodeGit;
  repo: Repository;
}

/** Null for a call that fails with one of these libgit2 codes. */
export function unless<Result>(codes: readonly number[], call: Promise<Result>): Promise<Result | null> {
  return call.catch((error: unknown) => {
    if (codes.includes((error as { errno?: number }).errno ?? 0)) return null;
    throw error;
  });
}
