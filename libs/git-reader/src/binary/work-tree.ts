import type { DirtyPath } from '../backend.js';
import { gitOutput, records, runGit, type RunOptions } from './run.js';

const STATUS = [
  '--literal-pathspecs',
  // As a setting, this reaches the `git status` that runs inside each submodule too.
  ...['-c', 'status.showUntrackedFiles=all'],
  ...['status', '--porcelain=v2', '-z', '--no-renames', '--untracked-files=all'],
];

/** For a changed entry and an unmerged one: which field holds the mode on disk, and which starts the path. */
const FIELDS: Record<string, { mode: number; path: number } | undefined> = {
  '1': { mode: 5, path: 8 },
  u: { mode: 6, path: 10 },
};

export async function status(prefix: string, options: RunOptions): Promise<DirtyPath[]> {
  const output = await gitOutput(prefix === '' ? STATUS : [...STATUS, '--', prefix], options);
  return records(output, '\0').flatMap((record): DirtyPath[] => {
    if (record.startsWith('? '))
      return [{ path: record.slice(2), untracked: true, staged: false, unmerged: false, mode: 0 }];
    const at = FIELDS[record.charAt(0)];
    if (!at) return [];
    const fields = record.split(' ');
    const [path, mode] = [fields.slice(at.path).join(' '), parseInt(fields[at.mode] ?? '0', 8)];
    return [{ path, untracked: false, staged: !fields[1]?.startsWith('.'), unmerged: fields[0] === 'u', mode }];
  });
}

/** Git gives status 1 for a path that no rule matches, and 128 for one behind a link, which no rule can match. */
export const ignores = async (path: string, options: RunOptions): Promise<boolean> =>
  (await runGit(['check-ignore', '--quiet', '--no-index', '--', `./${path}`], options)).status === 0;

const quoted = (path: string): string => `"${path.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`;

export async function hashFiles(paths: readonly string[], options: RunOptions): Promise<string[]> {
  const input = paths.map(quoted).join('');
  return records(await gitOutput(['hash-object', '--stdin-paths'], { ...options, input }), '\n');
}
