import type { ConfigEntry, RawRef } from './backend.js';
import { byName } from './paths.js';
import type { Branch, Refs } from './types.js';

export const HEADS = 'refs/heads/';
const REMOTES = 'refs/remotes/';

/** The values of `<section>.<subsection>.<variable>`, each with its subsection. */
function settings(config: readonly ConfigEntry[], section: string, variable: string): [string, string][] {
  return config
    .filter(
      ([key]) => key.startsWith(`${section}.`) && key.endsWith(`.${variable}`) && key !== `${section}.${variable}`,
    )
    .map(([key, value]) => [key.slice(section.length + 1, -variable.length - 1), value]);
}

/** Where a key is repeated, git uses the first URL and the first branch to merge. */
const firstOfEach = (entries: [string, string][]) => new Map(entries.toReversed());

/** Applies the longest matching `url.<base>.insteadOf`, as `git remote get-url` does. */
function expandUrl(url: string, config: readonly ConfigEntry[]): string {
  const [base = '', alias = ''] =
    settings(config, 'url', 'insteadof')
      .filter(([, alias]) => url.startsWith(alias))
      .sort((a, b) => b[1].length - a[1].length)[0] ?? [];
  return base + url.slice(alias.length);
}

/** A remote's name may hold slashes. The refs of one that is no longer configured are split at the first. */
function toBranch({ name, id }: RawRef, remotesLongestFirst: readonly string[]): Branch[] {
  if (name.startsWith(HEADS)) return [{ name: name.slice(HEADS.length), remote: null, sha: id }];
  const rest = name.slice(REMOTES.length);
  const remote = remotesLongestFirst.find((known) => rest.startsWith(`${known}/`)) ?? rest.split('/', 1).join();
  const branch = rest.slice(remote.length + 1);
  return branch === '' || branch === 'HEAD' ? [] : [{ name: branch, remote, sha: id }];
}

export function describeRefs(refs: readonly RawRef[], config: readonly ConfigEntry[]): Refs {
  const urls = firstOfEach(settings(config, 'remote', 'url'));
  const remotes = [...urls].map(([name, url]) => {
    const folder = `${REMOTES}${name}/`;
    const target = refs.find((ref) => ref.name === `${folder}HEAD`)?.target;
    return { name, url: expandUrl(url, config), head: target?.startsWith(folder) ? target.slice(folder.length) : null };
  });
  const longestFirst = [...urls.keys()].sort((a, b) => b.length - a.length);
  const branches = refs.toSorted(byName).flatMap((ref) => toBranch(ref, longestFirst));

  const remoteOf = new Map(settings(config, 'branch', 'remote'));
  const mergeOf = firstOfEach(settings(config, 'branch', 'merge'));
  const upstreams: Refs['upstreams'] = new Map();
  for (const { name } of branches.filter((branch) => branch.remote === null)) {
    const [remote, merge] = [remoteOf.get(name), mergeOf.get(name)];
    // The remote `.` is this repository: such a branch follows a local one, and has been pushed nowhere.
    if (remote && remote !== '.' && merge) upstreams.set(name, { remote, name: merge.replace(/^refs\/heads\//, '') });
  }
  return { branches, remotes: remotes.sort(byName), upstreams };
}

export const configValue = (config: readonly ConfigEntry[], key: string): string | undefined =>
  config.findLast((entry) => entry[0] === key)?.[1];

export const isTrue = (value: string | undefined): boolean => /^(?:true|yes|on|0*[1-9]\d*)$/i.test(value ?? '');
