import fs from 'node:fs';
import path from 'node:path';
import type { ConfigEntry } from '../backend.js';
import { notARepository } from '../errors.js';
import { hasGitFile, readGitFile, realPathOf } from '../git-dir.js';
import { configValue } from '../refs.js';
import { commandFailure, runGit, type RunOptions } from './run.js';

interface Located {
  top: string;
  gitDir: string;
}

async function askGit(options: RunOptions): Promise<Located> {
  // Only the last of these can hold a line break.
  const args = ['rev-parse', '--is-inside-work-tree', '--show-cdup', '--absolute-git-dir'];
  const { status, stdout, stderr } = await runGit(args, options);
  if (status !== 0 && !stderr.includes('not a git repository')) throw commandFailure(args, stderr);
  const [, up, gitDir] = /^true\n([./]*)\n([^]+)\n$/.exec(stdout.toString()) ?? [];
  if (up === undefined || gitDir === undefined) throw notARepository(options.cwd);
  // Git has its own spelling of a path, such as `C:/…` on Windows, and this one is compared with Node's.
  return { top: path.resolve(options.cwd, up), gitDir: realPathOf(gitDir) ?? gitDir };
}

/** Git lists a repository's own settings only when it accepts the repository, so these also vouch for that. */
const isPlain = (config: readonly ConfigEntry[]): boolean =>
  configValue(config, 'core.repositoryformatversion') !== undefined &&
  configValue(config, 'core.bare') === 'false' &&
  configValue(config, 'core.worktree') === undefined;

/** The usual case, a run at the top of an ordinary clone, costs no process beyond the one that gives `config`. */
export async function locate(options: RunOptions, config: Promise<ConfigEntry[]>): Promise<Located> {
  const gitDir = path.join(options.cwd, '.git');
  const isAtTop =
    fs.lstatSync(gitDir, { throwIfNoEntry: false })?.isDirectory() &&
    ['objects', 'refs'].every((name) => hasGitFile(gitDir, name)) &&
    readGitFile(gitDir, 'HEAD')?.startsWith('ref: refs/');
  return isAtTop && (await config.then(isPlain, () => false)) ? { top: options.cwd, gitDir } : askGit(options);
}
