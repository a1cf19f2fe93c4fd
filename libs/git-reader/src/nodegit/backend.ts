import type { Backend, ConfigEntry } from '../backend.js';
import { asGitError, closed, TIME_LIMIT_MS, timedOut } from '../errors.js';
import { commonDirOf, readGitFile } from '../git-dir.js';
import { objectStore } from '../objects.js';
import { readStashLog } from '../stashes.js';
import type { Opened } from './api.js';
import { addedLines, countLines } from './line-diffs.js';
import { conflicts } from './merge.js';
import { blobSizer, compareTrees, history, objectReader } from './objects.js';
import { readRefs, resolve } from './refs.js';
import { hashFile, status } from './work-tree.js';

interface Parts {
  opened: Opened;
  /** Opens the worktree that has this top. */
  open(top: string): Promise<Opened>;
  top: string;
  gitDir: string;
  config: ConfigEntry[];
  refNames: readonly string[];
}

/** A native call cannot be stopped, but the caller need not wait for it. */
export function withinTimeLimit<Result>(call: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(timedOut('nodegit')), TIME_LIMIT_MS);
    void call.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export async function nodegitBackend({ opened, open, top, gitDir, config, refNames }: Parts): Promise<Backend> {
  const read = await objectReader(opened);
  const objects = objectStore(read, commonDirOf(gitDir));
  const sizeOf = blobSizer(opened);
  const refsMatching = (pattern: RegExp) =>
    readRefs(
      opened,
      refNames.filter((name) => pattern.test(name)),
    );

  let isClosed = false;
  const guarded =
    <Args extends unknown[], Result>(call: (...args: Args) => Promise<Result>) =>
    (...args: Args): Promise<Result> =>
      isClosed ? Promise.reject(closed()) : withinTimeLimit(call(...args)).catch(asGitError);

  return {
    name: 'nodegit',
    top,
    gitDir,
    config: async () => config,
    branchRefs: guarded(() => refsMatching(/^refs\/(?:heads|remotes)\//)),
    tagIds: guarded(async () => (await refsMatching(/^refs\/tags\//)).map((ref) => ref.id)),
    worktreeRef: async (dir, name) => readGitFile(dir, name),
    stashLog: async () => readStashLog(commonDirOf(gitDir)),
    resolve: guarded((name) => resolve(opened, name)),
    object: guarded(read),
    blob: guarded(async (file, maxBytes) => {
      const size = await sizeOf(file);
      return size > maxBytes ? { type: 'blob', size, bytes: null } : read(file.id, maxBytes);
    }),
    history: guarded((tips, count) => history(opened, objects, tips, count)),
    compareTrees: guarded((pairs) => Promise.all(pairs.map((pair) => compareTrees(objects, pair)))),
    countLines: guarded((trees) => countLines(opened, trees)),
    addedLines: guarded((file) => addedLines(opened, file)),
    conflicts: guarded((scratch, pairs) => conflicts(opened.git, scratch, pairs)),
    status: guarded(async (folder, prefix) => status(await open(folder), prefix)),
    ignores: guarded(async (folder, name) => {
      const { git, repo } = await open(folder);
      return (await git.Ignore.pathIsIgnored(repo, name)) === 1;
    }),
    hashFile: guarded(async (folder, name) => hashFile(await open(folder), folder, name)),
    close() {
      isClosed = true;
    },
  };
}
