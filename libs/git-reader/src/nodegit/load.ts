import { createRequire } from 'node:module';
import { codeOf, messageOf } from '../errors.js';
import { GitError } from '../types.js';
import type { NodeGit } from './api.js';

export function unusable(why: string, remedy: string, cause?: unknown): GitError {
  return new GitError('backend-unusable', `nodegit ${why}. ${remedy}.`, { cause });
}

export function loadNodegit(): NodeGit {
  try {
    return createRequire(import.meta.url)('nodegit') as NodeGit;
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
