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
