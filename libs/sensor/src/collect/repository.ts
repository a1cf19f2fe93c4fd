import type { GitReader, Refs, Worktree } from '@workflow-status/git-reader';
import { memoise, present, unique } from '../collections.js';
import { DocumentSource } from './document-source.js';
import { listTracks, type Track } from './tracks.js';

/** Where a branch is read. */
export interface Site {
  branch: string;
  tip: string;
  source: DocumentSource;
}

export interface DefaultBranch extends Site {
  /** The local and the remote-tracking tip. */
  tips: string[];
}

/** The reader, with what every step needs to know of the repository. */
export class Repository {
  readonly tracks: Map<string, Track>;
  readonly current: Worktree;

  constructor(
    readonly git: GitReader,
    readonly refs: Refs,
    readonly worktrees: readonly Worktree[],
  ) {
    const [current] = worktrees;
    if (!current) throw new Error('git-reader listed no current worktree');
    this.current = current;
    this.tracks = listTracks(refs, worktrees);
  }

  readonly atCommit: (commit: string) => DocumentSource = memoise(
    (commit) => new DocumentSource(this.git.files({ commit }), { commit }),
  );

  readonly inWorktree: (worktree: Worktree) => DocumentSource = memoise(
    (worktree) => new DocumentSource(this.git.files({ worktree }), { worktree }),
  );

  readonly status: (worktree: Worktree) => Promise<string[]> = memoise((worktree) => this.git.status(worktree));

  /** Its worktree, else its local ref, or its remote-tracking ref when that is strictly ahead or the only one. */
  readonly siteOf: (track: Track) => Promise<Site> = memoise(async ({ name, local, remote, worktree }) => {
    if (worktree && local !== null) return { branch: name, tip: local, source: this.inWorktree(worktree) };
    const behind = local !== null && remote !== null && local !== remote && (await this.git.isAncestor(local, remote));
    const tip = (behind ? remote : (local ?? remote)) ?? '';
    return { branch: name, tip, source: this.atCommit(tip) };
  });

  /** The named branch, else what `origin/HEAD` names, else `main`, else `master`. */
  async findDefault(named: string | undefined): Promise<DefaultBranch | null> {
    const remoteHead = this.refs.remotes.find(({ name }) => name === 'origin')?.head;
    const names = named === undefined ? [remoteHead, 'main', 'master'].filter(present) : [named];
    const track = names.map((name) => this.tracks.get(name)).find(present);
    if (!track) return null;
    const { name, local, remote } = track;
    // Merges land on the remote, so it is read as soon as it holds anything that the local branch lacks.
    const remoteAhead =
      remote !== null && remote !== local && (local === null || !(await this.git.isAncestor(remote, local)));
    const tip = (remoteAhead ? remote : local) ?? '';
    return { branch: name, tip, source: this.atCommit(tip), tips: unique([local, remote].filter(present)) };
  }
}
