import type { Branch, Refs, Worktree } from '@workflow-status/git-reader';
import { groupBy } from '../../util/collections.js';

/** All that goes by one branch name. */
export interface BranchRefs {
  name: string;
  local: string | null;
  remote: Branch | null;
  /** It need not be present. */
  worktree: Worktree | null;
  /** A remote has this branch, or had it. */
  published: boolean;
}

function remoteRef(refs: readonly Branch[], upstream: string | undefined): Branch | undefined {
  const on = (remote: string | undefined) => refs.find((ref) => ref.remote === remote);
  return on(upstream) ?? on('origin') ?? refs.find(({ remote }) => remote !== null);
}

export function groupRefs({ branches, upstreams }: Refs, worktrees: readonly Worktree[]): Map<string, BranchRefs> {
  const checkedOut = groupBy(worktrees, ({ branch }) => branch);
  const grouped = new Map<string, BranchRefs>();
  for (const [name, refs] of groupBy(branches, ({ name }) => name)) {
    // `git switch -c feat/x origin/main` makes origin/main the upstream, which says nothing about feat/x.
    const upstream = upstreams.get(name)?.name === name ? upstreams.get(name)?.remote : undefined;
    const remote = remoteRef(refs, upstream) ?? null;
    const trees = checkedOut.get(name) ?? [];
    grouped.set(name, {
      name,
      local: refs.find((ref) => ref.remote === null)?.sha ?? null,
      remote,
      worktree: trees.find(({ present }) => present) ?? trees[0] ?? null,
      published: remote !== null || upstream !== undefined,
    });
  }
  return grouped;
}
