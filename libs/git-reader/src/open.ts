import fs from 'node:fs';
import type { Backend } from './backend.js';
import { openBinary } from './binary/backend.js';
import { firstParentChanges } from './binary/rev-list.js';
import { asGitError, notARepository, staleLink } from './errors.js';
import { commonDirOf, gitDirAt, nearestTop, realPathOf } from './git-dir.js';
import { Movement } from './movement/movement.js';
import { createReader } from './reader.js';
import { isLargeRepository } from './size.js';
import { GitError, type BackendName, type GitErrorCode, type GitReader, type OpenOptions } from './types.js';

/** What each back end rejects with when the other one may still do. */
const UNAVAILABLE: Record<BackendName, GitErrorCode> = { binary: 'git-missing', nodegit: 'backend-unusable' };

async function openBackend(name: BackendName, cwd: string, env: NodeJS.ProcessEnv): Promise<Backend> {
  return name === 'binary' ? openBinary(cwd, env) : (await import('./nodegit/open.js')).openNodegit(cwd, env);
}

/** libgit2 is quick on small questions and slow on deep walks. Without a git binary the walks still get their answers. */
function withShortcutsByGit(backend: Backend, env: NodeJS.ProcessEnv): Backend {
  return { ...backend, firstParentChanges: (tip, paths) => firstParentChanges(tip, paths, { cwd: backend.top, env }) };
}

async function openEither(prefer: BackendName, cwd: string, env: NodeJS.ProcessEnv): Promise<Backend> {
  let cause: GitError | undefined;
  for (const name of prefer === 'binary' ? (['binary', 'nodegit'] as const) : (['nodegit', 'binary'] as const)) {
    try {
      const backend = await openBackend(name, cwd, env);
      return name === 'nodegit' ? withShortcutsByGit(backend, env) : backend;
    } catch (error) {
      if (!(error instanceof GitError) || error.code !== UNAVAILABLE[name]) throw error;
      if (name === 'nodegit') cause = error;
    }
  }
  // The remedy that nodegit's message goes on to give is the git binary.
  const message = `There is no \`git\` on the PATH, and ${cause?.message.split('. ')[0]}. Install git.`;
  throw new GitError('git-missing', message, { cause });
}

async function open(options: OpenOptions): Promise<GitReader> {
  const { backend: name = 'auto', prefer = 'binary', env = process.env } = options;
  if (!fs.existsSync(options.cwd) || !fs.statSync(options.cwd).isDirectory()) throw notARepository(options.cwd);
  const cwd = fs.realpathSync.native(options.cwd);
  const top = nearestTop(cwd) ?? cwd;
  const gitDir = realPathOf(gitDirAt(top));
  const commonDir = gitDir && commonDirOf(gitDir);
  // Before a back end reads anything, so that no change can fall between the two.
  const movement = commonDir === null ? null : new Movement(commonDir);

  // nodegit pays for each object that it reads, which in a large repository outweighs the processes that it saves.
  const first = prefer === 'nodegit' && commonDir !== null && isLargeRepository(commonDir) ? 'binary' : prefer;
  const opening = name === 'auto' ? openEither(first, cwd, env) : openBackend(name, cwd, env);
  const backend = await opening.catch((error: unknown) => {
    throw gitDir === null && /[\\/]worktrees[\\/][^\\/]+$/.test(gitDirAt(top)) ? staleLink(top) : error;
  });
  const root = options.root === 'cwd' ? cwd : backend.top;
  return createReader(
    backend,
    root,
    backend.gitDir === gitDir && movement ? movement : new Movement(commonDirOf(backend.gitDir)),
    env,
  );
}

/** Opens the repository that holds a folder, or rejects with `GitError`. Call `close` when done with it. */
export function openRepository(options: OpenOptions): Promise<GitReader> {
  return open(options).catch(asGitError);
}
