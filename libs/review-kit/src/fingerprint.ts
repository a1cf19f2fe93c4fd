import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { GitError } from '@workflow-status/git-reader';
import { git, GitRefusal, records } from './git.js';
import { hasHiddenChanges } from './hidden-changes.js';
import { errorCode, type Project } from './locations.js';
import { untrackedRecord } from './untracked.js';
import { excerpt } from './values.js';

/** The uncommitted state of a work tree. */
export interface Tree {
  /** `refused`: git would not describe it. `unknown`: we could not ask, though the kit may be able to. */
  state: 'clean' | 'dirty' | 'refused' | 'unknown';
  fingerprint: string | null;
  warnings: string[];
}

const noFingerprint = (state: Tree['state'], cause: string): Tree => ({
  state,
  fingerprint: null,
  warnings: [`there is no fingerprint: ${cause}`],
});

async function fingerprintTree(project: Project): Promise<Tree> {
  const [staged, unstaged, untracked] = await Promise.all([
    git(project, 'diff', '--cached', '--no-ext-diff'),
    git(project, 'diff', '--no-ext-diff'),
    git(project, 'ls-files', '--others', '--exclude-standard', '-z'),
  ]);
  const hash = createHash('sha256').update(staged).update(unstaged);
  let empty = staged.length === 0 && unstaged.length === 0;
  for (const name of records(untracked)) {
    try {
      for (const chunk of untrackedRecord(project.location.top, name)) {
        hash.update(chunk);
        empty = false;
      }
    } catch (error) {
      return noFingerprint('unknown', `the untracked file ${excerpt(name, 200)} cannot be read (${errorCode(error)})`);
    }
  }
  const hidden = empty && (await hasHiddenChanges(project));
  const warnings = [
    ...(hidden
      ? ['the fingerprint cannot see the changes: look at submodules and at files that git is told to skip']
      : []),
    // The kit's checker decodes such a name, as we do, while its writer hashes the raw bytes.
    ...(isUtf8(untracked)
      ? []
      : ["an untracked file's name is not UTF-8, so the kit takes its own receipts for stale"]),
  ];
  return { state: empty && !hidden ? 'clean' : 'dirty', fingerprint: hash.digest('hex'), warnings };
}

/** Hashes the staged diff, the unstaged diff and the untracked files, as the kit does. */
export async function readTree(project: Project): Promise<Tree> {
  try {
    return await fingerprintTree(project);
  } catch (error) {
    if (error instanceof GitRefusal) return noFingerprint('refused', error.message);
    if (error instanceof GitError) return noFingerprint('unknown', excerpt(error.message, 200));
    throw error;
  }
}
