import path from 'node:path';
import type { GitFacts } from '../../model/facts.js';
import { Repository } from './repository.js';

export const withoutGit = (problem: GitFacts['problem']): GitFacts => ({
  problem,
  name: null,
  head: null,

  shallow: false,
  hasRemote: false,
  defaultBranch: null,

  lostWorktrees: [],
  stashes: [],
  unsteady: false,
});

export async function gitFacts(repo: Repository): Promise<GitFacts> {
  const { git, defaultBranch } = repo;
  const { shallow, commonDir } = git.location;
  const [stashes, tip] = await Promise.all([git.stashes(), defaultBranch && git.commit(defaultBranch.tip)]);
  return {
    problem: null,
    name: path.basename(commonDir.replace(/[\\/]?\.git$/, '')),
    head: repo.head,
    shallow,
    hasRemote: repo.refs.remotes.length > 0,
    defaultBranch: defaultBranch && { name: defaultBranch.name, ref: defaultBranch.ref, date: tip?.commitDate ?? null },
    // Git locks a worktree while it creates it, and never prunes a locked one.
    lostWorktrees: repo.worktrees
      .filter(({ present, broken, lock }) => broken || (!present && lock === null))
      .map(({ branch, broken }) => ({ branch, remedy: broken ? 'repair' : 'prune' })),
    stashes: stashes.map(({ branch }) => branch),
    unsteady: false,
  };
}
