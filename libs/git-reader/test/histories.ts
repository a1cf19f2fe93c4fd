import { isolatedEnv, Repo } from '@workflow-status/fixtures';
import { execFileSync } from 'node:child_process';

/**
 * Builds a history in one process. Commit `n` is on the branch `c<n>` unless it names another; it starts from its first
 * parent's files and applies `files`, where null deletes.
 */
export function importHistory(commits, repo = Repo.init()) {
  const input = commits.map(({ parents, time, files, branch }, n) =>
    [
      `commit refs/heads/${branch ?? `c${n}`}\nmark :${n + 1}\ncommitter A <a@example.com> ${1_700_000_000 + time} +0000`,
      `data ${String(n).length}\n${n}`,
      ...parents.map((parent, index) => `${index === 0 ? 'from' : 'merge'} :${parent + 1}`),
      ...Object.entries(files).map(([path, text]) =>
        text === null ? `D ${path}` : `M 100644 inline ${path}\ndata ${text.length}\n${text}`,
      ),
      `get-mark :${n + 1}\n`,
    ].join('\n'),
  );
  const options = { cwd: repo.dir, env: isolatedEnv(), input: input.join(''), encoding: 'utf8' };
  return { repo, shas: execFileSync('git', ['fast-import', '--quiet'], options).trim().split('\n') };
}

/** `main` and `topic` each change `a.md` in their own way, twice. `topic` is checked out. */
export function conflicting() {
  return Repo.init()
    .commit({ 'a.md': 'base\n' })
    .branch('topic')
    .commit({ 'a.md': 'topic 1\n' })
    .commit({ 'a.md': 'topic 2\n' })
    .checkout('main')
    .commit({ 'a.md': 'main 1\n' })
    .commit({ 'a.md': 'main 2\n' })
    .checkout('topic');
}
