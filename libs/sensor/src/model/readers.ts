// What `collect/` hands to a dialect, which opens nothing itself.
import type { Diagnostic } from '@workflow-status/envelope-schema';
import type { DirEntry, GitReader, LogEntry, Place } from '@workflow-status/git-reader';

export interface Document {
  file: string;
  text: string;
}

/** The files of one work tree or commit. Each is read once, and no method rejects. Paths start at the root. */
export interface Documents {
  /** Null outside a repository. */
  readonly place: Place | null;
  /** Sorted by name; empty when there is no such folder. */
  list(dir: string): Promise<DirEntry[]>;
  /** The names of the folders in a folder. */
  folders(dir: string): Promise<string[]>;
  /** Null for a file that is absent or cannot be read; `problem` tells which. */
  read(file: string): Promise<Document | null>;
  /** The same for many files, at much less cost. */
  readAll(files: readonly string[]): Promise<(Document | null)[]>;
  /** Why a file or folder that was asked for is there and was not read. With a warning, it counts as absent. */
  problem(path: string): Diagnostic | null;
}

/** The commits of the repository. */
export interface History {
  readonly git: GitReader;
  documentsAt(commit: string): Documents;
  /** The commits that a tip holds and the default branch does not, parents first. */
  commitsOf(tip: string): Promise<LogEntry[]>;
  /** Where a commit left the default branch. */
  forkOf(tip: string): Promise<string | null>;
}
