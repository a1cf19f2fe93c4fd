import type { Backend, CommitPair } from '../backend.js';
import { batchedOrAlone, limited, memoize } from '../batch.js';
import { codeOf, NOT_FETCHED } from '../errors.js';
import { byBytes, toRoot } from '../paths.js';
import type { GitReader, Location, TrialMerge, UnknownMergeCause } from '../types.js';
import { inScratchRepository, NoTemporaryFolder } from './scratch.js';

interface Sources {
  backend: Backend;
  location: Location;
  env: NodeJS.ProcessEnv;
  history: Pick<GitReader, 'commit' | 'mergeBase'>;
}

const DETAILS: Record<UnknownMergeCause, string> = {
  'git-too-old': 'a trial merge needs git 2.39 or later',
  'no-merge-base': 'the two commits have no merge base here; in a shallow clone, run `git fetch --unshallow`',
  'missing-object': `a commit or file is needed, but ${NOT_FETCHED}`,
  'no-temporary-folder': 'the temporary folder cannot be written; set TMPDIR to one that can',
};

/** After a failure each merge of a batch is tried alone, and each of those has a folder of its own. */
const MAX_SCRATCH_REPOSITORIES = 4;

const unknown = (cause: UnknownMergeCause): TrialMerge => ({ kind: 'unknown', cause, detail: DETAILS[cause] });

export function trialMerger({ backend, location, env, history }: Sources): GitReader['tryMerge'] {
  function outcomeOf(conflicts: readonly string[]): TrialMerge {
    const paths = [...new Set(conflicts)].map((path) => toRoot(location.prefix, path)).sort(byBytes);
    return paths.length === 0 ? { kind: 'clean' } : { kind: 'conflict', paths };
  }

  const merge = batchedOrAlone(
    limited(MAX_SCRATCH_REPOSITORIES, async (pairs: CommitPair[]) => {
      const options = { commonDir: location.commonDir, env, sha256: pairs[0]?.[0].length === 64 };
      const conflicts = await inScratchRepository(options, (gitDir) => backend.conflicts(gitDir, pairs));
      return conflicts?.map(outcomeOf) ?? pairs.map(() => unknown('git-too-old'));
    }),
  );

  async function tryMerge(a: string, b: string): Promise<TrialMerge> {
    const base = await history.mergeBase(a, b);
    if (base === a || base === b) return { kind: 'clean' };
    if (base === null) {
      const commits = await Promise.all([history.commit(a), history.commit(b)]);
      return unknown(commits.includes(null) ? 'missing-object' : 'no-merge-base');
    }
    return merge([a, b]).catch((error: unknown) => {
      if (error instanceof NoTemporaryFolder) return unknown('no-temporary-folder');
      if (codeOf(error) === 'missing-object') return unknown('missing-object');
      throw error;
    });
  }

  const remembered = memoize(tryMerge, (a, b) => `${a} ${b}`);
  return (a, b) => (a < b ? remembered(a, b) : remembered(b, a));
}
