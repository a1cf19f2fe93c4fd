// What a backlog's own status words mean. To Backlog.md only the last one is finished, but many boards end in `Blocked`.
import { readStatusNote } from '@workflow-status/roadmap-parser';
import type { Conventions } from '../../model/conventions.js';

/** `built` is done, and waits for a review or a merge. */
export type Meaning = Conventions['statuses'][string] | 'built';

/** Columns of a board that a roadmap's Status cell does not have. */
const BOARD_WORDS: Conventions['statuses'] = {
  icebox: 'parked',
  someday: 'parked',
  later: 'parked',
  stalled: 'parked',
  archived: 'retired',
  accepted: 'done',
  verified: 'done',
  live: 'done',
};

/** What a word means on any board, or null. */
function usualMeaning(word: string): Meaning | null {
  const { status, shelved, inReview, unknownStatus, statusDoubt } = readStatusNote(word, BOARD_WORDS);
  if (unknownStatus || statusDoubt) return null;
  if (shelved) return shelved;
  if (inReview) return 'built';
  return status === 'idea' || status === 'defined' ? 'planned' : status;
}

/**
 * The meaning of each status, by its name in lower case. One that follows `Done` and is not understood has none.
 * @param own The words that the team has defined, which win.
 */
export function readStatuses(statuses: readonly string[], own: Conventions['statuses']): Map<string, Meaning> {
  const defined = new Map(Object.entries(own).map(([word, meaning]) => [word.toLowerCase(), meaning]));
  const names = statuses.map((status) => status.toLowerCase());
  const said = names.map((name) => defined.get(name) ?? usualMeaning(name));
  const isFinal = said.includes('done')
    ? (meaning: Meaning | null) => meaning === 'done'
    : (meaning: Meaning | null) => meaning === null || meaning === 'built';
  const finished = said.findLastIndex(isFinal);
  const firstDone = said.indexOf('done');

  function meaningAt(at: number): Meaning | null {
    const meaning = said[at] ?? null;
    if (at === finished) return 'done';
    if (meaning === 'parked' || meaning === 'retired') return meaning;
    if (at === 0) return 'planned';
    if (finished >= 0 && at > finished) return meaning;
    // `Implemented` before `Done` is a step on the way, and `Accepted` before `In Progress` is not even that.
    if (meaning === 'done') return said.includes('in-progress', at) ? 'planned' : 'built';
    return meaning ?? (firstDone < at && firstDone > said.indexOf('in-progress') ? 'built' : 'in-progress');
  }
  const meanings = names.flatMap((name, at) => {
    const meaning = meaningAt(at);
    return meaning === null ? [] : [[name, meaning] as const];
  });
  return new Map([...meanings, ...defined]);
}
