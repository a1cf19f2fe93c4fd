import fs from 'node:fs';
import path from 'node:path';
import { commonDirOf, gitDirAt, nearestTop, orNull, realPathOf } from '../git-dir.js';
import { below } from '../paths.js';

const PROGRAM = process.platform === 'win32' ? 'git.exe' : 'git';
/** Where the system looks when there is no `PATH`. */
const DEFAULT_PATH = '/usr/bin:/bin';

/** The shared git directory of each repository that holds a folder, from the innermost outwards. */
function* repositoriesAround(folder: string): Generator<string, undefined> {
  const top = nearestTop(folder);
  if (top === null) return;
  yield realPathOf(commonDirOf(gitDirAt(top))) ?? top;
  if (path.dirname(top) !== top) yield* repositoriesAround(path.dirname(top));
}

function isProgram(file: string): boolean {
  return !!orNull(() => {
    if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
    fs.accessSync(file, fs.constants.X_OK);
    return true;
  });
}

/**
 * The first git on the `PATH` that the repository at `cwd` cannot have supplied. The system's own search would not do:
 * it takes an empty or relative entry from `cwd`, `npm run` adds `node_modules/.bin`, and Windows tries `cwd` first.
 */
export function findGit(cwd: string, env: NodeJS.ProcessEnv): string | undefined {
  const repository = repositoriesAround(realPathOf(cwd) ?? cwd).next().value;
  const isInRepository = (file: string) => {
    const real = realPathOf(file) ?? file;
    return !!repository && (below(repository, real) !== null || [...repositoriesAround(real)].includes(repository));
  };
  return (env['PATH'] ?? env['Path'] ?? DEFAULT_PATH)
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, PROGRAM))
    .find((file) => isProgram(file) && !isInRepository(path.dirname(file)) && !isInRepository(file));
}
