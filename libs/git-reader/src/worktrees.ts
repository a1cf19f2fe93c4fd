import fs from 'node:fs';
import path from 'node:path';
import type { Backend, ConfigEntry } from './backend.js';
import { gitDirAt, hasGitFile, linkedGitDirs, linkedTop, orNull, readGitFile, realPathOf, statsOf } from './git-dir.js';
import { isBeingAdded } from './movement/signs.js';
import { isObjectId } from './object-format.js';
import { byBytes } from './paths.js';
import { configValue, HEADS, isTrue } from './refs.js';
import type { Location, Operation, Refs, Worktree } from './types.js';

/** `git worktree add` writes a HEAD of zeros first. */
const NO_HEAD = /^0*$/;

function linksBack(gitDir: string, top: string): boolean {
  const target = realPathOf(gitDirAt(top));
  return target !== null && (target === gitDir || target === realPathOf(gitDir));
}

/** The top of the worktree that owns the common directory. Null when it is bare, or when git keeps no record of it. */
function mainTop(commonDir: string, config: readonly ConfigEntry[]): string | null {
  // With per-worktree configuration these two settings move to a file that the other worktrees do not load.
  const own = readGitFile(commonDir, 'config.worktree') ?? '';
  const setting = (name: string) =>
    new RegExp(`^\\t${name} = (.*)$`, 'm').exec(own)?.[1] ?? configValue(config, `core.${name}`);
  if (isTrue(setting('bare'))) return null;
  const top = setting('worktree') ?? (path.basename(commonDir) === '.git' ? '..' : null);
  return top === null ? null : path.resolve(commonDir, top);
}

/** Whether git, run in a worktree's folder, would find this git directory and not fail or find an enclosing one. */
export function isUsable(gitDir: string, top: string): boolean {
  // Only the main worktree's git directory holds objects, and it may be tied to its folder by a setting alone.
  if (hasGitFile(gitDir, 'objects')) return fs.existsSync(top);
  return (
    linksBack(gitDir, top) && !!readGitFile(gitDir, 'commondir') && !NO_HEAD.test(readGitFile(gitDir, 'HEAD') ?? '')
  );
}

/** A folder that has become a repository of its own is not broken but gone: git cannot repair that. */
function isBroken(gitDir: string, top: string): boolean {
  const isFolder = (file: string) => orNull(() => fs.statSync(file).isDirectory());
  // The `.` makes this fail for a folder that may not be entered, of which nothing is known.
  const isOurs = isFolder(`${top}${path.sep}.`) && !isFolder(path.join(top, '.git'));
  return !!isOurs && !linksBack(gitDir, top) && !isBeingAdded(gitDir);
}

/** Where the worktrees other than the current one are recorded to be. */
export function otherWorktrees(
  { gitDir: current, commonDir }: Pick<Location, 'gitDir' | 'commonDir'>,
  config: readonly ConfigEntry[],
): { gitDir: string; top: string }[] {
  return [commonDir, ...linkedGitDirs(commonDir)]
    .filter((gitDir) => gitDir !== current)
    .flatMap((gitDir) => {
      const top = gitDir === commonDir ? mainTop(gitDir, config) : linkedTop(gitDir);
      return top === null ? [] : [{ gitDir, top }];
    });
}

async function operationIn(gitDir: string, backend: Backend): Promise<Operation | null> {
  // `git am` keeps its state where a rebase does, and is reported as one.
  if (hasGitFile(gitDir, 'rebase-merge') || hasGitFile(gitDir, 'rebase-apply')) return 'rebase';
  if (hasGitFile(gitDir, 'MERGE_HEAD')) return 'merge';
  // Between two commits of a series, only the list of what remains shows that it is under way.
  const remaining = readGitFile(gitDir, 'sequencer/todo') ?? '';
  if (remaining.startsWith('p') || (await backend.worktreeRef(gitDir, 'CHERRY_PICK_HEAD'))) return 'cherry-pick';
  if (remaining.startsWith('revert') || (await backend.worktreeRef(gitDir, 'REVERT_HEAD'))) return 'revert';
  return hasGitFile(gitDir, 'BISECT_LOG') ? 'bisect' : null;
}

const branchIn = (ref: string | null): string | null => (ref?.startsWith(HEADS) ? ref.slice(HEADS.length) : null);

function branchToReturnTo(gitDir: string): string | null {
  const rebased = readGitFile(gitDir, 'rebase-merge/head-name') ?? readGitFile(gitDir, 'rebase-apply/head-name');
  const bisected = readGitFile(gitDir, 'BISECT_START');
  return branchIn(rebased) ?? (bisected && !isObjectId(bisected) ? bisected : null);
}

/** Reads the same files as `git worktree list` and `git status` do, which costs no process. */
export async function listWorktrees(
  backend: Backend,
  location: Location,
  refs: Refs,
  config: readonly ConfigEntry[],
): Promise<Worktree[]> {
  async function describe(gitDir: string, top: string): Promise<Worktree> {
    const [head, operation] = await Promise.all([backend.worktreeRef(gitDir, 'HEAD'), operationIn(gitDir, backend)]);
    const target = head?.startsWith('ref:') ? head.slice('ref:'.length).trim() : null;
    const branch = target === null ? branchToReturnTo(gitDir) : branchIn(target);
    const tip = refs.branches.find(({ name, remote }) => remote === null && name === branch)?.sha ?? null;
    const current = gitDir === location.gitDir;
    const present = current ? fs.existsSync(top) : isUsable(gitDir, top);
    const sha = target === null ? head : branch === null ? await backend.resolve(target) : tip;
    const lock = readGitFile(gitDir, 'locked')?.trim() ?? null;
    const merging = operation === 'merge' ? readGitFile(gitDir, 'MERGE_HEAD') : null;
    return {
      path: realPathOf(top) ?? top,
      gitDir,
      current,
      present,
      broken: !present && isBroken(gitDir, top),
      lock,
      lockedAt: lock === null ? null : (statsOf(path.join(gitDir, 'locked'))?.mtimeMs ?? null),
      branch,
      detached: target === null,
      head: sha !== null && isObjectId(sha) && !NO_HEAD.test(sha) ? sha : null,
      operation,
      mergeHeads: merging?.split('\n').filter(isObjectId) ?? [],
    };
  }

  const others = otherWorktrees(location, config).map(({ gitDir, top }) => describe(gitDir, top));
  const [current, ...rest] = await Promise.all([describe(location.gitDir, location.top), ...others]);
  return [current, ...rest.sort((a, b) => byBytes(a.path, b.path))];
}
