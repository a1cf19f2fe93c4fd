import { isMerged } from '../merge-state.js';
import type { Located } from './locate-units.js';
import type { Vcs } from './survey.js';

function* repositoryNotes({ repo, base }: Vcs): Generator<string> {
  if (repo.current.head === null)
    yield 'the checked-out branch has no commits yet: commit the roadmap and its documents';
  else if (!base)
    yield 'no default branch was found (origin/HEAD, main, master), so no row proves a merge: name it with --default-branch';
  if (repo.git.location.shallow) yield 'this is a shallow clone, so some history is unknown: git fetch --unshallow';
  for (const { present, branch } of repo.worktrees) {
    if (!present) yield `the folder of the worktree for ${branch ?? 'a detached HEAD'} is gone: git worktree prune`;
  }
}

function severalBranches({ entry: { tracks }, unit }: Located): string {
  return `${unit.source.row.id} has several branches (${tracks.map(({ name }) => name).join(', ')}) and is read on ${unit.branch}`;
}

/** What a reader should know of the repository itself. */
export const gitNotes = (vcs: Vcs, units: readonly Located[]): string[] => [
  ...repositoryNotes(vcs),
  ...units.filter(({ entry, unit }) => entry.tracks.length > 1 && !isMerged(unit.merge)).map(severalBranches),
];
