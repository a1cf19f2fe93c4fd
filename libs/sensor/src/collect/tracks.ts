import type { Branch, Refs, Worktree } from '@workflow-status/git-reader';
import { groupBy, present } from '../collections.js';

/** A branch name, with its local ref, its remote-tracking ref and its worktree. */
export interface Track {
  name: string;
  local: string | null;
  remote: string | null;
  worktree: Worktree | null;
  /** A remote has this branch, or had it. */
  published: boolean;
}

function remoteRef(refs: readonly Branch[], upstream: string | undefined): Branch | undefined {
  const on = (remote: string | undefined) => refs.find((ref) => ref.remote === remote);
  return on(upstream) ?? on('origin') ?? refs.find(({ remote }) => remote !== null);
}

export function listTracks({ branches, upstreams }: Refs, worktrees: readonly Worktree[]): Map<string, Track> {
  const byName = groupBy(branches, ({ name }) => name);
  const tracks = new Map<string, Track>();
  for (const [name, refs] of byName) {
    // `git switch -c feat/x origin/main` makes origin/main the upstream, which says nothing about feat/x.
    const upstream = upstreams.get(name)?.name === name ? upstreams.get(name)?.remote : undefined;
    const remote = remoteRef(refs, upstream)?.sha ?? null;
    tracks.set(name, {
      name,
      local: refs.find((ref) => ref.remote === null)?.sha ?? null,
      remote,
      worktree: worktrees.find((worktree) => worktree.present && worktree.branch === name) ?? null,
      published: remote !== null || upstream !== undefined,
    });
  }
  return tracks;
}

/** Of a unit's branches, the one that it is read on: one that is checked out, then the expected name, then a local one. */
export function mainTrack(tracks: readonly Track[], expected: string): Track | null {
  const tests: ((track: Track) => unknown)[] = [
    ({ worktree }) => worktree?.current,
    ({ worktree, name }) => worktree && name === expected,
    ({ worktree }) => worktree,
    ({ name }) => name === expected,
    ({ local }) => local,
  ];
  return tests.map((test) => tracks.find(test)).find(present) ?? tracks[0] ?? null;
}
