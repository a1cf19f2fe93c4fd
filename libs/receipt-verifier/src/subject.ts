import type { Commit, GitReader, Place } from '@workflow-status/git-reader';
import { artifactFiles, CONTEXT_FILES, pathsOf, progressPath } from './bound-files.js';
import { reviewedCommit, type Receipt } from './receipts.js';
import { artifactRow, SnapshotError, type Rows, type Target } from './snapshot.js';
import { describeUnreadable, UnitFiles, type Artifact } from './unit-files.js';
import type { Profile } from './vocabulary.js';

/** One stage of one unit, at one place in a repository. */
export interface Subject {
  git: GitReader;
  place: Place;
  files: UnitFiles;
  target: Target;
}

export const subjectAt = (git: GitReader, place: Place, target: Target): Subject => ({
  git,
  place,
  files: new UnitFiles(git.files(place)),
  target,
});

/** What a snapshot takes from the files. */
export interface Binding extends Rows {
  /** The artifacts that exist, and every context file. */
  paths: string[];
  /** The same with the artifacts that do not exist, since adding or deleting one changes the digest. */
  watched: string[];
  /** Watched paths that lead out of the repository. The kit takes them for absent. */
  strayLinks: string[];
}

export const artifactRows = ({ stage }: Target, artifacts: readonly Artifact[]): Rows['artifacts'] =>
  artifacts.map((artifact) => artifactRow(stage, artifact));

export async function bind(
  { files, target }: Subject,
  artifacts: Rows['artifacts'],
  profile: Profile,
): Promise<Binding> {
  const contextPaths = pathsOf(CONTEXT_FILES[profile]);
  const watched = [...pathsOf(artifactFiles(target.stage, target.dir)), ...contextPaths];
  return {
    artifacts,
    contexts: await files.contexts(profile),
    paths: [...pathsOf(artifacts), ...contextPaths],
    watched,
    strayLinks: await files.strayLinks(watched),
  };
}

export const describeStrayLinks = (paths: readonly string[]): string =>
  `a symbolic link leads out of the repository, where no review can bind it: ${paths.join(', ')}`;

const tipOf = (place: Place): string | null => ('commit' in place ? place.commit : place.worktree.head);

/** The last commit that touched a bound path, or else the tip. */
export async function deriveRevision({ git, place }: Subject, { paths }: Binding): Promise<string> {
  const tip = tipOf(place);
  if (tip === null) throw new SnapshotError('no revision can be derived, as the branch has no commit yet');
  return (await git.lastCommitTouching(tip, paths))?.sha ?? tip;
}

export interface History {
  /** The receipt's source revision, when this repository has it. */
  commit: Commit | null;
  /** Those of the paths that differ from that commit. */
  changedAmong(paths: readonly string[]): Promise<string[]>;
}

/** `derived` is what `deriveRevision` gave, and for which paths. */
export async function readHistory(
  { git, place }: Subject,
  receipt: Receipt,
  derived?: { revision: string; paths: readonly string[] },
): Promise<History> {
  const revision = reviewedCommit(receipt);
  const commit = revision === null ? null : await git.commit(revision);
  return {
    commit,
    async changedAmong(paths) {
      if (commit === null) return [];
      // Paths that no commit has touched since are the same at the tip, whose trees are already read.
      const untouched = commit.sha === derived?.revision && paths.every((path) => derived.paths.includes(path));
      return git.changedSince((untouched ? tipOf(place) : null) ?? commit.sha, place, paths);
    },
  };
}

export interface Progress {
  /** Null when there is no file or it cannot be read. */
  text: string | null;
  problem: string | null;
}

export async function readProgress({ files, target }: Subject): Promise<Progress> {
  const path = progressPath(target.dir);
  const read = await files.read(path);
  return {
    text: read.kind === 'file' ? read.bytes.toString('utf8') : null,
    problem: read.kind === 'unreadable' ? describeUnreadable(path, read) : null,
  };
}
