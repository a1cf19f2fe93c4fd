import { GitError } from './types.js';

export const TIME_LIMIT_MS = 15_000;

export function notARepository(folder: string): GitError {
  return new GitError(
    'not-a-repository',
    `${folder} is not in the work tree of a git repository. Name a folder that is, or run \`git init\` there.`,
  );
}

export function timedOut(what: string): GitError {
  return new GitError(
    'failed',
    `${what} gave no answer within the limit of ${TIME_LIMIT_MS / 1000} s. Run it by hand to see what holds it up.`,
  );
}

export function missingObject(id: string): GitError {
  return new GitError(
    'failed',
    `The object ${id} is not in this repository. Fetch it if the clone is shallow or partial; otherwise run \`git fsck\`.`,
  );
}

export const NOT_FETCHED =
  'its content is not in this clone, and nothing is fetched; check the branch out once, or run `git fetch --refetch --no-filter`';

export function notFetched(): GitError {
  return new GitError('missing-object', `A file cannot be read: ${NOT_FETCHED}.`);
}

export function staleLink(top: string): GitError {
  return new GitError(
    'not-a-repository',
    `${top} is a worktree whose repository has moved or is gone. Run \`git worktree repair\` in the main worktree.`,
  );
}

export function notAnId(text: string): GitError {
  const shown = JSON.stringify(text.slice(0, 80));
  return new GitError('failed', `${shown} is not a full commit id. Look the name up with \`commit\` first.`);
}

export function closed(): GitError {
  return new GitError('failed', 'The reader is closed. Open the repository again.');
}

/** A system error's code. Errors from `node:fs` can come from another realm, so `instanceof` is of no use. */
export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? 'unknown error';
}

export const messageOf = (error: unknown): string => String((error as Error).message ?? error);

export function asGitError(cause: unknown): never {
  if (cause instanceof GitError) throw cause;
  const message = `The repository could not be read: ${messageOf(cause)}. See whether \`git status\` works there.`;
  throw new GitError('failed', message, { cause });
}
