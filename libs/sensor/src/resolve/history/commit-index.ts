// Finds the recent commits whose messages speak of a unit.
import type { RecentCommit } from '@workflow-status/git-reader';
import { comparableName } from '../../model/unit-names.js';
import { groupBy, once } from '../../util/collections.js';
import { namesOfWorkDone, stemsOf, stemsOfWorkDone } from './mentions.js';
import { firstParents } from './recent.js';

/** The share of a text's words that a subject must have. A short title must be there whole. */
const MOST_WORDS = 0.75;

export interface CommitIndex {
  /** The default branch's own commits, newest first. Each search gives some of them, in that order. */
  line: RecentCommit[];
  naming(names: readonly string[]): RecentCommit[];
  /** Those that brought in a subject with most of the words of a text. */
  describing(text: string): RecentCommit[];
}

export function indexCommits(commits: readonly RecentCommit[]): CommitIndex {
  const line = firstParents(commits);
  const indexBy = (keysOf: (message: string) => string[]) =>
    once(() =>
      groupBy(
        commits.flatMap((commit) => keysOf(commit.message).map((key, _, keys) => ({ key, keys, commit }))),
        ({ key }) => key,
      ),
    );
  const byName = indexBy(namesOfWorkDone);
  const byStem = indexBy(stemsOfWorkDone);

  function landingsOf(found: readonly { commit: RecentCommit }[]): RecentCommit[] {
    const landings = new Set(found.map(({ commit }) => commit.landedIn));
    return landings.size === 0 ? [] : line.filter(({ sha }) => landings.has(sha));
  }

  return {
    line,
    naming: (names) => landingsOf(names.flatMap((name) => byName().get(comparableName(name)) ?? [])),
    describing(text) {
      const stems = stemsOf(text);
      const needed = Math.ceil(MOST_WORDS * stems.length);
      const rarestFirst = stems.map((stem) => byStem().get(stem) ?? []).sort((a, b) => a.length - b.length);
      // A subject with enough of the words has one of these.
      const candidates = rarestFirst.slice(0, stems.length - needed + 1).flat();
      return landingsOf(candidates.filter(({ keys }) => stems.filter((stem) => keys.includes(stem)).length >= needed));
    },
  };
}
