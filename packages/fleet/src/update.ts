// Merging a ref into a unit's branch, which needs a model only when there is a conflict.
import { isDefaultRef, mayWrite, type Clone } from './clone.js';
import type { Git } from './git.js';
import type { Job } from './job.js';

/**
 * After a squash merge, git cannot tell that the default branch holds a dependency's commits, and takes every later edit of
 * their lines for a conflict. This commit has the files of `ref`, and those commits as further parents.
 */
async function withSquashed(git: Git, ref: string, tips: readonly string[]): Promise<string> {
  const parents = [ref, ...tips].flatMap((parent) => ['-p', parent]);
  return git.run(
    'commit-tree',
    ...parents,
    '-m',
    `Record the branches that were squashed into ${ref}`,
    `${ref}^{tree}`,
  );
}

const mergeFirst = (job: Job, step: string): Job => ({ ...job, command: `${step} Then: ${job.command}` });

/** Merges a job's `update_from` into its worktree. Resolves to the turn that is left, or null when `next` should be asked again. */
export async function update(job: Job, clone: Clone): Promise<Job | null> {
  const { update_from: ref, stacked_on: tips = [], action, branch, folder } = job;
  if (ref === null) return job;
  const git = clone.git.in(folder);
  const isOnlyMerge = action === 'update' || action === 'resolve-conflict';
  // Aborting a merge can lose uncommitted files.
  if (!mayWrite(clone, branch, folder) || (await git.changes()) !== '' || (await git.commitOf('MERGE_HEAD')) !== null)
    return isOnlyMerge ? job : mergeFirst(job, `Commit any uncommitted work, and merge ${ref} into this branch.`);

  const before = await git.commitOf('HEAD');
  // Only the default branch holds what was squashed. Saying so of any other ref would undo that work here.
  const target = tips.length > 0 && isDefaultRef(clone, ref) ? await withSquashed(git, ref, tips) : ref;
  try {
    await git.run('merge', '--ff', '--no-edit', '-m', `Merge ${ref} into ${branch}`, '--', target);
  } catch (error) {
    if ((await git.commitOf('MERGE_HEAD')) === null) throw error;
    const files = (await git.run('diff', '--name-only', '--diff-filter=U')).split('\n').filter(Boolean);
    await git.run('merge', '--abort');
    // A hook refused the merge commit.
    if (files.length === 0) throw error;
    if (action === 'resolve-conflict' && isDefaultRef(clone, target)) return job;
    return {
      ...job,
      action: 'resolve-conflict',
      tier: 'strong',
      command: `Merge ${target} into this branch, resolve the conflicts, and commit.`,
      context: [
        ...(target === ref ? [] : [`${target} is ${ref}, with the history of the branches that were squashed into it`]),
        ...files.map((file) => `conflict in ${file}`),
      ],
    };
  }
  return isOnlyMerge || (await git.commitOf('HEAD')) !== before ? null : job;
}
