import fs from 'node:fs';
import type { Backend } from '../backend.js';
import { memoize } from '../batch.js';
import { messageOf, notARepository } from '../errors.js';
import { commonDirOf, realPathOf } from '../git-dir.js';
import { below } from '../paths.js';
import { isTrue } from '../refs.js';
import { GitError } from '../types.js';
import { isUsable, otherWorktrees } from '../worktrees.js';
import { unless, type NodeGit, type Opened, type Repository } from './api.js';
import { nodegitBackend, withinTimeLimit } from './backend.js';
import { gitSetup, libgit2Setup, readConfig } from './config.js';
import { loadNodegit, unusable } from './load.js';
import { misreadRepository, misreadSetup, misreadWorktree } from './misreads.js';

const REMEDY = 'Use the `auto` or `binary` back end, with git installed';

const misread = (what: string) => unusable(`would misread ${what}`, REMEDY);

function refusal(cause: unknown): never {
  if (cause instanceof GitError) throw cause;
  const message = messageOf(cause);
  const what = message.includes('sha256') ? 'a SHA-256 repository' : `this repository (${message})`;
  throw unusable(`cannot read ${what}`, REMEDY, cause);
}

async function discover(git: NodeGit, cwd: string, env: NodeJS.ProcessEnv) {
  const flags = isTrue(env['GIT_DISCOVERY_ACROSS_FILESYSTEM']) ? git.Repository.OPEN_FLAG.OPEN_CROSS_FS : 0;
  const opening = git.Repository.openExt(cwd, flags, env['GIT_CEILING_DIRECTORIES'] ?? '');
  const repo: Repository | null = await unless([git.Error.CODE.ENOTFOUND], opening);
  const workdir = repo?.workdir();
  if (!repo || !workdir) throw notARepository(cwd);
  const [top, gitDir] = [fs.realpathSync.native(workdir), fs.realpathSync.native(repo.path())];
  if (below(top, cwd) === null || below(gitDir, cwd) !== null) throw notARepository(cwd);
  return { repo, top, gitDir };
}

async function openChecked(git: NodeGit, cwd: string, env: NodeJS.ProcessEnv): Promise<Backend> {
  const { repo, top, gitDir } = await discover(git, cwd, env);
  const open = memoize(async (folder: string): Promise<Opened> => {
    if (folder === top) return { git, repo };
    return { git, repo: await git.Repository.openExt(folder, git.Repository.OPEN_FLAG.OPEN_NO_SEARCH, '') };
  });
  const setup = gitSetup(env);
  const config = readConfig(gitDir, setup);
  const refNames = await git.Reference.list(repo);
  const inRepository = misreadRepository(config, refNames) ?? misreadSetup(gitDir, setup, libgit2Setup(git));
  if (inRepository) throw misread(inRepository);

  const commonDir = commonDirOf(gitDir);
  const check = { setup, open };
  const others = otherWorktrees({ gitDir, commonDir }, config).filter((other) => isUsable(other.gitDir, other.top));
  const inOthers = others.map((other) =>
    misreadWorktree(check, realPathOf(other.top) ?? other.top).catch((error: unknown) => {
      // One that is no longer usable was removed just now.
      if (isUsable(other.gitDir, other.top)) throw error;
      return null;
    }),
  );
  const inWorktree = (await Promise.all([misreadWorktree(check, top), ...inOthers])).find(Boolean);
  if (inWorktree) throw misread(inWorktree);

  return nodegitBackend({ opened: { git, repo }, open, top, gitDir, config, refNames });
}

/** `cwd` is a real path. Rejects with `backend-unusable` unless libgit2 will give the answers that git would. */
export async function openNodegit(cwd: string, env: NodeJS.ProcessEnv): Promise<Backend> {
  const git = loadNodegit();
  if (env['GIT_CONFIG_PARAMETERS']) throw misread('the settings that `git -c` has put in the environment');
  return withinTimeLimit(openChecked(git, cwd, env)).catch(refusal);
}
