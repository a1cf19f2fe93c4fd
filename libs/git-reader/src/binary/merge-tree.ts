import type { CommitPair } from '../backend.js';
import { notFetched } from '../errors.js';
import { commandFailure, records, runGit, type RunOptions } from './run.js';

/** The exit status of a git that does not know an option. `--stdin` came with git 2.39. */
const BAD_USAGE = 129;
const MISSING_OBJECT = /(?:unable to|could not) read|bad tree object/i;

/** When a file is in the way of a folder, git moves it to `<path>~<commit>` and reports that name. */
function originalPath(path: string, pair: CommitPair): string {
  return pair.some((sha) => path.endsWith(`~${sha}`)) ? path.slice(0, path.lastIndexOf('~')) : path;
}

/** Reads one record for each pair, of the form `<1 if clean>\0<tree>\0<path>\0…\0`. */
export async function conflicts(
  gitDir: string,
  pairs: readonly CommitPair[],
  options: RunOptions,
): Promise<string[][] | null> {
  const args = [`--git-dir=${gitDir}`, 'merge-tree', '--stdin', '--name-only', '--no-messages', '-z'];
  const input = pairs.map((pair) => `${pair.join(' ')}\n`).join('');
  const { status, stdout, stderr } = await runGit(args, { ...options, input });
  if (status === BAD_USAGE) return null;
  if (MISSING_OBJECT.test(stderr)) throw notFetched();
  if (status !== 0) throw commandFailure(args, stderr);
  const merges = records(stdout.toString(), '\0\0');
  return pairs.map((pair, index) => {
    const [clean, , ...paths] = merges[index]?.split('\0') ?? [];
    if (clean !== '1' && paths.length === 0) throw commandFailure(args, stderr);
    return paths.map((path) => originalPath(path, pair));
  });
}
