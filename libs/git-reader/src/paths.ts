import path from 'node:path';

/** The order of the strings' UTF-8 bytes, which is git's. */
export function byBytes(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let index = 0; index < shared; index++) {
    if (a.charCodeAt(index) !== b.charCodeAt(index)) return (a.codePointAt(index) ?? 0) - (b.codePointAt(index) ?? 0);
  }
  return a.length - b.length;
}

export const byName = (a: { name: string }, b: { name: string }): number => byBytes(a.name, b.name);

/** Linux's `PATH_MAX`. */
const MAX_PATH_LENGTH = 4096;
const NEEDS_NORMALIZING = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** A caller's path as seen from the top, which is itself the empty string. Null when it names nothing below it. */
export function toTop(prefix: string, name: string): string | null {
  if (name.length > MAX_PATH_LENGTH || name.startsWith('/') || name.includes('\0')) return null;
  if (!NEEDS_NORMALIZING.test(name)) return prefix + name;
  const normal = path.posix.normalize(`./${prefix}${name}/`);
  if (normal.startsWith('../')) return null;
  return normal === './' ? '' : normal.slice(0, -1);
}

/** Like `toTop`, but null for a path that leaves the root too. */
export function toTopWithinRoot(prefix: string, name: string): string | null {
  const fromTop = toTop(prefix, name);
  return fromTop !== null && (prefix === '' || `${fromTop}/`.startsWith(prefix)) ? fromTop : null;
}

/** A path from the top, as seen from the root. */
export function toRoot(prefix: string, name: string): string {
  return name.startsWith(prefix) ? name.slice(prefix.length) : path.posix.relative(`/${prefix}`, `/${name}`);
}

/** The folder and the name of a path from the top. */
export function splitPath(name: string): [dir: string, base: string] {
  const slash = name.lastIndexOf('/');
  return [name.slice(0, Math.max(slash, 0)), name.slice(slash + 1)];
}

export const joinPath = (dir: string, base: string): string => (dir === '' ? base : `${dir}/${base}`);

/** Whether a path is `dir` itself or lies below it. Both are from the top. */
export const isWithin = (dir: string, name: string): boolean => dir === '' || `${name}/`.startsWith(`${dir}/`);

/** An absolute path as seen from `top`, or null when it is not below it. */
export function below(top: string, absolute: string): string | null {
  const relative = path.relative(top, absolute);
  // On Windows, a path on another drive stays absolute.
  return path.isAbsolute(relative) ? null : toTop('', relative.replaceAll(path.sep, '/'));
}
