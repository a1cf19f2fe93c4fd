import path from 'node:path';
import type { GitFacts } from '../../model/facts.js';
import { present } from '../../util/collections.js';
import { utc } from '../../util/words.js';
import { Repository } from './repository.js';

export const withoutGit = (problem: GitFacts['problem']): GitFacts => ({
  problem,
  name: null,
  head: null,

  shallow: false,
  hasRemote: false,
  identity: null,
  defaultBranch: null,

  lostWorktrees: [],
  stashes: [],
  unsteady: false,
});

async function lastMoved({ git }: Repository, sha: string): Promise<string | null> {
  const tip = await git.commit(sha);
  const parent = tip?.parents[0] === undefined ? null : await git.commit(tip.parents[0]);
  const dates = [tip, parent].filter(present).map(({ commitDate }) => utc(commitDate));
  return dates.sort()[0] ?? null;
}

export async function gitFacts(repo: Repository): Promise<GitFacts> {
  const { git, defaultBranch } = repo;
  const { shallow, commonDir } = git.location;
  const [stashes, identity, date] = await Promise.all([
    git.stashes(),
    git.identity(),
    defaultBranch && lastMoved(repo, defaultBranch.tip),
  ]);
  return {
    problem: null,
    name: path.basename(commonDir.replace(/[\\/]?\.git$/, '')),
    head: repo.head,
    shallow,
    hasRemote: repo.refs.remotes.length > 0,
    identity,
    defaultBranch: defaultBranch && {
      name: defaultBranch.name,
      ref: defaultBranch.ref,
      tip: defaultBranch.tip,
      divergedLocal: defaultBranch.divergedLocal,
      date,
    },
    // Git locks a worktree while it creates it, and never prunes a locked one.
    lostWorktrees: repo.worktrees
      .filter(({ present, broken, lock }) => broken || (!present && lock === null))
      .map(({ branch, broken }) => ({ branch, remedy: broken ? 'repair' : 'prune' })),
    stashes: stashes.map(({ branch }) => branch),
    unsteady: false,
  };
}
