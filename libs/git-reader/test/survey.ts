import fs from 'node:fs';
import path from 'node:path';
import { textOf } from './backends.js';

/** Asks every kind of question about `docs/a.md`, in every worktree and on every branch. */
export async function survey(reader) {
  const file = 'docs/a.md';
  const [refs, worktrees, main] = await Promise.all([reader.refs(), reader.worktrees(), reader.commit('main')]);
  const about = async (place) => ({
    text: await textOf(reader.files(place), file),
    list: await reader.files(place).list('docs'),
    blob: await reader.blobId(place, file),
    changed: await reader.changedSince(main.sha, place, [file, 'docs/b.md']),
  });
  const inWorktree = async (worktree) => ({ status: await reader.status(worktree), ...(await about({ worktree })) });
  const onBranch = async ({ sha }) => ({
    ...(await about({ commit: sha })),
    log: await reader.log([sha], [main.sha]),
    reachable: await reader.reachable([sha], []),
    onRef: await reader.isOnRef(sha),
    ancestor: await reader.isAncestor(sha, main.sha),
    base: await reader.mergeBase(sha, main.sha),
    diff: await reader.diff(main.sha, sha),
    added: await reader.addedLines(main.sha, sha, file),
    last: await reader.lastCommitTouching(sha, [file]),
  });
  return {
    refs,
    worktrees,
    inWorktrees: await Promise.all(worktrees.map(inWorktree)),
    onBranches: await Promise.all(refs.branches.map(onBranch)),
  };
}

/** Gives files a new time and leaves their content, which tempts git to refresh the index. */
export function touch(repo, ...names) {
  for (const name of names) fs.utimesSync(path.join(repo.dir, name), 1e9, 1e9);
}
