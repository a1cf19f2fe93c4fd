import path from 'node:path';
import type { Backend } from './backend.js';
import { memoize } from './batch.js';
import { contentQueries, dirtReader } from './content.js';
import { asGitError } from './errors.js';
import { commonDirOf, shallowCommits } from './git-dir.js';
import { historyQueries } from './history/queries.js';
import { authorIdentity } from './identity.js';
import { trialMerger } from './merge/try-merge.js';
import type { Movement } from './movement/movement.js';
import { objectStore } from './objects.js';
import { below, toTop } from './paths.js';
import { describeRefs } from './refs.js';
import { listStashes } from './stashes.js';
import { GitError, type GitReader, type Location } from './types.js';
import { listWorktrees } from './worktrees.js';

/** The file system and libgit2 throw errors of their own. */
function rejectingWithGitError<Methods extends Record<string, (...args: never[]) => Promise<unknown>>>(
  methods: Methods,
): Methods {
  const wrapped = Object.entries(methods).map(([name, method]) => [
    name,
    (...args: never[]) => method(...args).catch(asGitError),
  ]);
  return Object.fromEntries(wrapped) as Methods;
}

/** `root` is a real path at or below the back end's top. */
export function createReader(backend: Backend, root: string, movement: Movement, env: NodeJS.ProcessEnv): GitReader {
  const { top, gitDir } = backend;
  const commonDir = commonDirOf(gitDir);
  const shallow = shallowCommits(commonDir);
  const opened = root === top ? '' : `${below(top, root)}/`;

  const objects = objectStore(backend.object, commonDir);
  const { config } = backend;
  const locate = (prefix: string): Location => ({
    root: path.resolve(top, prefix),
    top,
    prefix,
    gitDir,
    commonDir,
    shallow: shallow.size > 0,
  });
  const refs = memoize(async () => describeRefs(...(await Promise.all([backend.branchRefs(), config()]))));
  const worktrees = memoize(async () => listWorktrees(backend, locate(opened), await refs(), await config()));
  const stashes = memoize(async () => listStashes(await backend.stashLog(), objects));
  const hasMoved = () => movement.hasMoved();
  const identity = async () => authorIdentity(await config(), env);
  const shared = { backend, objects, opened, worktrees, movement, shallow, refs };
  const dirt = dirtReader(shared);
  const historyAt = historyQueries(shared);

  function readerAt(prefix: string): GitReader {
    const location = locate(prefix);
    const { files, ...content } = contentQueries(shared, dirt, prefix);
    const history = historyAt(prefix);
    const tryMerge = trialMerger({ backend, location, env, history });
    return {
      backend: backend.name,
      location,
      files,
      at(folder) {
        const fromTop = toTop('', folder);
        if (fromTop === null) throw new GitError('failed', `${folder} is not a folder of the work tree`);
        return readerAt(fromTop && `${fromTop}/`);
      },
      close: () => backend.close(),
      ...rejectingWithGitError({ refs, worktrees, stashes, hasMoved, identity, tryMerge, ...content, ...history }),
    };
  }
  return readerAt(opened);
}
