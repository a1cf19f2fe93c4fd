import { GitError, type Worktree } from '@workflow-status/git-reader';
import type { BranchState, WorktreeState } from '../../model/branch.js';
import type { BranchReading } from '../../model/readers.js';
import { present, unique } from '../../util/collections.js';
import { utc } from '../../util/words.js';
import { holderIsGone } from '../processes.js';
import type { BranchRefs } from './refs.js';
import { Repository } from './repository.js';
import path from 'node:path';

/** Whether a dirty path is to be left out. It gets the path from the root, and the absolute one. */
export type DirtFilter = (file: string, absolute: string) => boolean;

type Subject = Omit<BranchRefs, 'name'> & { name: string | null };

// The content of uncommitted files tells one turn's work from the next. Past these limits only their names do.
const MAX_DIRTY_FILES_READ = 200;
const MAX_DIRTY_BYTES = 256 * 1024;

function hashOf(contents: readonly Uint8Array[]): string {
  // Importing this module at the top would cost a run with no dirty file several milliseconds.
  const hash = process.getBuiltinModule('node:crypto').createHash('sha256');
  for (const bytes of contents) hash.update(`${bytes.length}:`).update(bytes);
  return hash.digest('hex');
}

function readLock(worktree: Worktree | null): BranchState['lock'] {
  if (!worktree || worktree.lock === null) return null;
  const lock = { reason: worktree.lock, lockedAt: worktree.lockedAt };
  return { ...lock, holderGone: holderIsGone(lock) };
}

async function readMerge(
  { git, defaultBranch }: Repository,
  { mergeHeads: heads }: Worktree,
): Promise<WorktreeState['merging']> {
  const [head] = heads;
  if (head === undefined) return null;
  const held = await Promise.all((defaultBranch?.tips ?? []).map((tip) => git.isAncestor(head, tip)));
  return { heads, fromDefault: held.includes(true) };
}

async function readWorktree(repo: Repository, worktree: Worktree, isExempt: DirtFilter): Promise<WorktreeState> {
  const { git } = repo;
  const root = path.join(worktree.path, git.location.prefix);
  const [changed, unmerged] = await Promise.all([git.status(worktree), git.unmerged(worktree)]);
  const dirty = changed.filter((file) => !isExempt(file, path.join(root, file)));
  const files = await git.files({ worktree }).readAll(dirty.slice(0, MAX_DIRTY_FILES_READ), MAX_DIRTY_BYTES);
  const contents = files.flatMap((file) => (file.kind === 'file' ? file.bytes : []));
  const { current, operation } = worktree;
  return {
    path: worktree.path,
    current,
    operation,
    merging: await readMerge(repo, worktree),
    occupant: repo.occupantOf(worktree),
    dirty,
    unmerged,
    dirtyHash: dirty.length > 0 ? hashOf(contents) : null,
  };
}

/** Another worktree that git cannot read costs only itself. */
async function tryWorktree(repo: Repository, worktree: Worktree | null, isExempt: DirtFilter) {
  try {
    return { state: worktree && (await readWorktree(repo, worktree, isExempt)), problem: null };
  } catch (error) {
    if (!(error instanceof GitError) || worktree?.current) throw error;
    return { state: null, problem: `its worktree cannot be read: ${error.message}` };
  }
}

/** That of its worktree, else its local one, or its remote-tracking one when that is strictly ahead or the only one. */
async function tipOf({ git }: Repository, { local, remote }: Subject, checkedOut: boolean): Promise<string | null> {
  if (checkedOut || !remote || local === remote.sha) return local;
  return local === null || (await git.isAncestor(local, remote.sha)) ? remote.sha : local;
}

/** For each tip, how many of its commits neither the default branch nor any remote-tracking ref holds. */
async function countUnpushed(repo: Repository, tips: readonly string[]): Promise<Map<string, number>> {
  const remoteTips = repo.refs.branches.filter(({ remote }) => remote !== null).map(({ sha }) => sha);
  const held = new Set([...remoteTips, ...(repo.defaultBranch?.tips ?? [])]);
  const doubtful = unique(tips).filter((tip) => !held.has(tip));
  if (doubtful.length === 0) return new Map();
  const [unpushed, commits] = await Promise.all([
    repo.git.reachable(doubtful, [...held]),
    Promise.all(doubtful.map(repo.commitsOf)),
  ]);
  const countIn = (index: number) => commits[index]?.filter(({ sha }) => unpushed.has(sha)).length ?? 0;
  return new Map(doubtful.map((tip, index) => [tip, countIn(index)]));
}

/** How many commits of a detached HEAD no ref holds. */
async function countOnNoRef({ git, refs }: Repository, head: string | null): Promise<number> {
  if (head === null || (await git.isOnRef(head))) return 0;
  const tips = refs.branches.map(({ sha }) => sha);
  return (await git.reachable([head], tips)).size;
}

/** The checkout first, then the other branches, then the worktrees that are on no branch with a commit. */
function listSubjects({ byName, worktrees }: Repository): Subject[] {
  const named = [...byName.values()];
  const taken = new Set(named.map(({ worktree }) => worktree));
  const loose = worktrees
    .filter((worktree) => !taken.has(worktree) && (worktree.present || worktree.lock !== null))
    .map((worktree) => ({ name: worktree.branch, local: worktree.head, remote: null, worktree, published: false }));
  const isCheckout = ({ worktree }: Subject) => Number(worktree?.current ?? false);
  return [...named, ...loose].sort((a, b) => isCheckout(b) - isCheckout(a));
}

export function readBranches(repo: Repository, isExempt: DirtFilter): Promise<BranchReading[]> {
  const subjects = listSubjects(repo);
  const locals = subjects.map(({ name, local }) => (name === null ? null : local)).filter(present);
  const unpushedCounts = countUnpushed(repo, locals);
  const commitsOf = (tip: string | null) => (tip === null ? [] : repo.commitsOf(tip));

  async function read(subject: Subject): Promise<BranchReading> {
    const { name, local, remote, published } = subject;
    const checkedOut = subject.worktree?.present ? subject.worktree : null;
    const tip = await tipOf(repo, subject, checkedOut !== null);
    const [{ state: files, problem }, commits, onRemote, fork, unpushed] = await Promise.all([
      tryWorktree(repo, checkedOut, isExempt),
      commitsOf(tip),
      commitsOf(remote?.sha ?? null),
      tip === null ? null : repo.forkOf(tip),
      name === null ? countOnNoRef(repo, local) : unpushedCounts.then((counts) => counts.get(local ?? '') ?? 0),
    ]);
    const last = commits.at(-1) ?? (tip === null ? null : await repo.git.commit(tip));
    const worktree = files && checkedOut;
    const state: BranchState = {
      id: name ?? subject.worktree?.path ?? '',
      name,
      isDefault: name !== null && name === repo.defaultBranch?.name,
      tip,
      local,
      remoteRef: remote && `${remote.remote}/${remote.name}`,
      remoteTip: onRemote.length > 0 ? (remote?.sha ?? null) : null,
      published,
      worktree: files,
      lock: readLock(subject.worktree),
      commits,
      fork,
      forkDate: fork === null ? null : ((await repo.git.commit(fork))?.commitDate ?? null),
      date: last && utc(last.commitDate),
      unpushed,
      unreadable: problem,
    };
    // In a half-done merge the files are partly another branch's, and may hold conflict markers.
    if (worktree && !files.merging) return { state, documents: repo.documentsIn(worktree) };
    return { state, documents: tip === null ? repo.checkout : repo.documentsAt(tip) };
  }
  return Promise.all([Promise.all(subjects.map(read)), unpushedCounts]).then(([branches]) => branches);
}
