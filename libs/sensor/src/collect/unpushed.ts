import { unique } from '../collections.js';
import type { Vcs } from './survey.js';

/** For each tip, how many of its commits neither the default branch nor any remote-tracking ref holds. */
export async function countUnpushed(
  { repo, base, commitsOf }: Vcs,
  tips: readonly string[],
): Promise<Map<string, number>> {
  const held = new Set([
    ...repo.refs.branches.filter(({ remote }) => remote !== null).map(({ sha }) => sha),
    ...(base?.tips ?? []),
  ]);
  const doubtful = unique(tips).filter((tip) => !held.has(tip));
  if (doubtful.length === 0) return new Map();
  const [unpushed, commits] = await Promise.all([
    repo.git.reachable(doubtful, [...held]),
    Promise.all(doubtful.map(commitsOf)),
  ]);
  return new Map(
    doubtful.map((tip, index) => [tip, commits[index]?.filter(({ sha }) => unpushed.has(sha)).length ?? 0]),
  );
}
