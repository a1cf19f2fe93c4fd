// The places on disk that an answer is read from.
import { fileAreas, type Area, type Skip } from '@workflow-status/file-watcher';
import { runGit, type GitReader, type Worktree } from '@workflow-status/git-reader';
import { ALL_MARKERS } from '../dialects/detect.js';
import { CONFIG_FILE } from '../options/config-file.js';
import type { Settings } from '../options/settings.js';
import { openReader } from './read-sources.js';
import path from 'node:path';

/** Where the plan is kept, from the root. Only a reading tells, so the answer may change. */
type PlanPaths = () => readonly string[];

/** Large or busy folders of a git directory, which decide nothing until a ref or an index changes too. */
const STORES = new Set(['objects', 'logs', 'lfs', 'rr-cache', 'fsmonitor--daemon']);

// `matching` names a folder only when a rule ignores the folder itself, and not when all that it holds today is ignored.
const LIST_IGNORED = [
  ...['status', '--porcelain', '-z', '--no-renames', '--ignore-submodules=all'],
  ...['--untracked-files=all', '--ignored=matching'],
];

const isWithin = (file: string, folder: string) => file === folder || file.startsWith(folder + path.sep);

async function ignoredIn(cwd: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  const records = (await runGit(LIST_IGNORED, { cwd, env })).stdout.toString().split('\0');
  return records.filter((record) => record.startsWith('!! ')).map((record) => path.resolve(cwd, record.slice(3)));
}

function worktreeArea(
  { path: top, gitDir }: Worktree,
  { prefix, commonDir }: GitReader['location'],
  { env }: Settings,
  planPaths: PlanPaths,
): Area {
  async function skipIn(folder: string): Promise<Skip> {
    // Documents are read even where git ignores them.
    const documents = [CONFIG_FILE, ...ALL_MARKERS, ...planPaths()].map((name) => path.join(top, prefix, name));
    const isNeeded = (file: string) => documents.some((other) => isWithin(file, other) || isWithin(other, file));
    const ignored = new Set(await ignoredIn(folder, env));
    const holders = [...ignored].filter((file) => documents.some((other) => isWithin(other, file)));
    const isIgnored = (file: string) => ignored.has(file) || holders.some((holder) => isWithin(file, holder));
    return (file) => path.basename(file) === '.git' || (isIgnored(file) && !isNeeded(file));
  }
  return { top, skipIn, ruleFiles: [path.join(gitDir, 'index'), path.join(commonDir, 'info', 'exclude')] };
}

function gitArea(top: string): Area {
  function skip(file: string): boolean {
    const [name = '', ...parents] = path.relative(top, file).split(path.sep).reverse();
    // A branch or a worktree may be called `logs` too.
    if (parents[0] === 'worktrees') return false;
    // Git touches a shared index whenever it reads one, so each look would cause the next.
    return (
      name.endsWith('.lock') || (!parents.includes('refs') && (STORES.has(name) || name.startsWith('sharedindex.')))
    );
  }
  return { top, skipIn: () => skip };
}

const inputFiles = ({ forge, hint }: Settings): string[] => [
  ...(forge.kind === 'file' ? [forge.file] : []),
  ...(hint && 'file' in hint ? [hint.file] : []),
];

/** Each area, under a key that is the same from one call to the next. @throws GitError */
export async function listAreas(settings: Settings, planPaths: PlanPaths): Promise<Map<string, Area>> {
  // Only the binary lists what is ignored, so it is needed here whichever back end gives the answers.
  const git = await openReader({ ...settings, gitBackend: 'binary' });
  try {
    const { commonDir } = git.location;
    const worktrees = (await git.worktrees()).filter(({ present }) => present);
    return new Map([
      [`git ${commonDir}`, gitArea(commonDir)],
      ...worktrees.map((tree) => [`tree ${tree.path}`, worktreeArea(tree, git.location, settings, planPaths)] as const),
      ...fileAreas(inputFiles(settings)),
    ]);
  } finally {
    git.close();
  }
}
