import { createRequire } from 'node:module';
import { codeOf, messageOf } from '../errors.js';
import { GitError } from '../types.js';
import type { NodeGit } from './api.js';

export function unusable(why: string, remedy: string, cause?: unknown): GitError {
  return new GitError('backend-unusable', `nodegit ${why}. ${remedy}.`, { cause });
}

const FIRST_COMMITS = Symbol.for('workflow-status.nodegit.Merge.commits');

/**
 * Each time nodegit is loaded in a process, as Jest does for each test file, it wraps `Merge.commits` again. Wrapped
 * twice, that function never answers. So the first one is kept on the prototype of `Merge`, which all loads share.
 */
function withFirstMerge(git: NodeGit): NodeGit {
  const merge = Object.getPrototypeOf(git.Merge) as NodeGit['Merge'] & {
    [FIRST_COMMITS]?: NodeGit['Merge']['commits'];
  };
  merge.commits = merge[FIRST_COMMITS] ??= merge.commits;
  return git;
}

export function loadNodegit(): NodeGit {
  try {
    return withFirstMerge(createRequire(import.meta.url)('nodegit') as NodeGit);
  } catch (cause) {
    const [reason] = messageOf(cause).split('\n');
    const absent = codeOf(cause) === 'MODULE_NOT_FOUND' && reason?.includes("'nodegit'");
    throw unusable(
      absent ? 'is not installed' : `does not load (${reason})`,
      'Use the `binary` back end, or build the addon: `npm run nodegit` in a checkout of workflow-status, ' +
        'and elsewhere `npm install nodegit` at the version that @workflow-status/git-reader names as its peer',
      cause,
    );
  }
}
