import { posix } from 'node:path';
import type { Conventions } from './conventions.js';
import type { Dialect } from './dialect.js';

export const isWithin = (path: string, folder: string): boolean =>
  path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/');

export const isPlanPath = ({ planPaths }: Dialect, path: string): boolean =>
  planPaths.some((folder) => isWithin(path, folder));

/** Whether a change to a path is work, and not planning or a tool's notes. */
export const isWorkPath = (
  { dialect, conventions }: { dialect: Dialect; conventions: Conventions },
  path: string,
): boolean =>
  !isPlanPath(dialect, path) &&
  !dialect.bookkeeping?.some((folder) => isWithin(path, folder)) &&
  !conventions.isIgnored(path);

/** The paths, with every folder above them. */
export function withParents(paths: Iterable<string>): Set<string> {
  const all = new Set<string>();
  for (const path of paths) {
    for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1)) all.add(path.slice(0, end));
  }
  return all;
}

/** A path that starts at a folder, as seen from where that folder is named. `.` is that place itself. */
export const joinPath = (folder: string, path: string): string => (folder === '.' ? path : posix.join(folder, path));

/** The reverse of `joinPath`. A path outside the folder starts with `../`. */
export function pathFrom(folder: string, path: string): string {
  if (folder === '.') return path;
  return path.startsWith(`${folder}/`)
    ? path.slice(folder.length + 1)
    : posix.relative(`/${folder}`, `/${path}`) || '.';
}

/** `isWithin`, where the folder may be `.`. */
export const isInFolder = (path: string, folder: string): boolean => folder === '.' || isWithin(path, folder);

/** Finds the item with the innermost folder that holds a path. */
export function byInnermostFolder<T extends { folder: string }>(items: readonly T[]): (path: string) => T | undefined {
  const byFolder = new Map(items.map((item) => [item.folder, item]));
  return (path) => byFolder.get([...withParents([path])].find((folder) => byFolder.has(folder)) ?? '.');
}

/** Whether any of the files is one of a unit's own. */
export const touches = (files: readonly string[], { paths }: { paths: readonly string[] }): boolean =>
  files.some((file) => paths.some((path) => isWithin(file, path)));
