// The clone that a fleet works in: its remote, its branches and its worktrees.
import fs from 'node:fs';
import path from 'node:path';
import { UsageError } from './errors.js';
import { Git } from './git.js';
import type { Options } from './options.js';

export const REMOTE = 'origin';

export interface Worktree {
  path: string;
  branch: string | null;
  /** The reason of its lock, which may be empty. Null when it is not locked. */
  lock: string | null;
}

export interface Clone {
  git: Git;
  /** The checkout that the fleet was started in. Work that needs no branch runs there. */
  checkout: string;
  /** The fleet adds its worktrees below this folder. */
  agentsDir: string;
  /** For logs and counts. It is inside the git folder, and so in no work tree. */
  stateDir: string;
  remotes: string[];
  /** Every name that may be the default branch's. The fleet writes to none of them. */
  defaultBranches: string[];
}

export async function listWorktrees(git: Git): Promise<Worktree[]> {
  const records = (await git.run('worktree', 'list', '--porcelain')).split('\n\n');
  return records.map((record) => {
    const field = (name: string) => new RegExp(`^${name}(.*)$`, 'm').exec(record)?.[1]?.trimStart() ?? null;
    return { path: field('worktree ') ?? '', branch: field('branch refs/heads/'), lock: field('locked') };
  });
}

/** It changes nothing. @throws UsageError */
export async function openClone({ root, defaultBranch }: Options, env: NodeJS.ProcessEnv): Promise<Clone> {
  const inRoot = new Git(root, env);
  const folders = await inRoot
    .run('rev-parse', '--path-format=absolute', '--show-toplevel', '--git-common-dir')
    .catch(({ message }: Error) => {
      throw new UsageError(`start it in a git repository. ${message}`);
    });
  const [checkout = '', commonDir = ''] = folders.split('\n');
  const git = inRoot.in(checkout);
  if ((await git.ask('var', 'GIT_COMMITTER_IDENT')) === null)
    throw new UsageError('git cannot commit here: set user.name and user.email with git config');
  const [main] = await listWorktrees(git);
  const remoteHead = await git.ask('symbolic-ref', `refs/remotes/${REMOTE}/HEAD`);
  const names = [defaultBranch, remoteHead?.replace(`refs/remotes/${REMOTE}/`, ''), 'main', 'master'];
  return {
    git,
    checkout,
    agentsDir: `${main?.path ?? checkout}.agents`,
    stateDir: path.join(commonDir, 'workflow-fleet'),
    remotes: (await git.run('remote')).split('\n').filter((name) => name === REMOTE || name === 'upstream'),
    defaultBranches: names.filter((name) => name !== undefined),
  };
}

export const hasRemote = ({ remotes }: Clone): boolean => remotes.includes(REMOTE);

/** Every branch, even in a clone of one branch, since `next` offers a unit whose branch it cannot see. */
export async function fetchAll({ git, remotes }: Clone, ...fromOrigin: string[]): Promise<void> {
  for (const remote of remotes) {
    const refspecs = [`+refs/heads/*:refs/remotes/${remote}/*`, ...(remote === REMOTE ? fromOrigin : [])];
    await git.run('fetch', '--quiet', '--prune', '--no-write-fetch-head', remote, ...refspecs);
  }
}

export const isDefaultRef = ({ defaultBranches, remotes }: Clone, ref: string): boolean =>
  defaultBranches.some((name) => ref === name || remotes.some((remote) => ref === `${remote}/${name}`));

/** Whether the fleet may merge, commit and push there. In the user's own checkout, that is left to the agent. */
export const mayWrite = (clone: Clone, branch: string | null, folder: string): branch is string =>
  branch !== null && !clone.defaultBranches.includes(branch) && folder !== clone.checkout;

/** Checks a branch out in a new folder. Without `from`, the branch is here already or on the remote. */
export async function addWorktree({ git }: Clone, folder: string, branch: string, from: string | null): Promise<void> {
  const exists = from === null && (await git.commitOf(`refs/heads/${branch}`)) !== null;
  // git still lists a worktree whose folder was deleted by hand, and would refuse to add it again.
  if (!fs.existsSync(folder)) await git.ask('worktree', 'remove', '--', folder);
  if (exists) await git.run('worktree', 'add', '--', folder, branch);
  else if (from === null) await git.run('worktree', 'add', '-b', branch, '--', folder, `${REMOTE}/${branch}`);
  else await git.run('worktree', 'add', '--no-track', '-b', branch, '--', folder, from);
}

/**
 * Pushes the commits of a branch that the remote lacks, and never by force.
 * @returns The commit up to which the branch is now safe, or null when that is not known.
 */
export async function pushBranch(clone: Clone, branch: string): Promise<string | null> {
  const { git } = clone;
  const ref = `refs/heads/${branch}`;
  const tip = await git.commitOf(ref);
  if (tip === null || !hasRemote(clone)) return tip;
  if ((await git.run('rev-list', '--max-count=1', tip, '--not', `--remotes=${REMOTE}`)) === '') return tip;
  // The forge deletes a branch when it merges it, and a push would bring the branch back.
  if ((await git.run('for-each-ref', '--format=%(upstream:track)', ref)) === '[gone]') return null;
  await git.run('push', '--quiet', '--set-upstream', REMOTE, `${ref}:${ref}`);
  return tip;
}
