import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { ReadOptions } from '../read-options.js';

const PROGRAM = process.platform === 'win32' ? 'gh.exe' : 'gh';

const realPath = (file: string) => (fs.existsSync(file) ? fs.realpathSync.native(file) : file);

/** The folder and each of its parents, innermost first. */
function foldersUpFrom(dir: string): string[] {
  const parent = path.dirname(dir);
  return parent === dir ? [dir] : [dir, ...foldersUpFrom(parent)];
}

/** The folder itself, and each work tree that holds it. */
function withWorkTrees(dir: string): string[] {
  const real = realPath(path.resolve(dir));
  return [real, ...foldersUpFrom(real).filter((folder) => fs.existsSync(path.join(folder, '.git')))];
}

function liesIn(folder: string, dir: string): boolean {
  // Programs are installed below the home and root folders, and a server is often started in one of them.
  const holdsInstalls = folder === realPath(os.homedir()) || folder === path.dirname(folder);
  return holdsInstalls ? dir === folder : foldersUpFrom(dir).includes(folder);
}

/**
 * The full path of the first `gh` on PATH that lies outside the repository and the working directory. A bare name
 * would not do: Windows looks in the working directory first, and `npx` puts `node_modules/.bin` on PATH.
 */
export function findGh({ env, repositoryDir = '.' }: ReadOptions): string | undefined {
  const untrusted = ['.', repositoryDir].flatMap(withWorkTrees);
  const isTrusted = (dir: string) => !untrusted.some((folder) => liesIn(folder, dir));
  return (env['PATH'] ?? env['Path'] ?? '')
    .split(path.delimiter)
    .filter((dir) => path.isAbsolute(dir))
    .map((dir) => path.join(dir, PROGRAM))
    .filter((file) => fs.existsSync(file))
    .find((file) => isTrusted(realPath(path.dirname(file))) && isTrusted(path.dirname(realPath(file))));
}
