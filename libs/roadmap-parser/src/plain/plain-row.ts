import { listMeanings } from '../cells/keyword.js';
import {
  BUILT_IN_STATUSES,
  statusLexicon,
  type StatusMeaning,
  type StatusReading,
  type StatusWords,
} from '../cells/status.js';
import type { PullRequestLink } from '../units/pull-request.js';

/** One unit of a plain roadmap: a row of a table, or a top-level checkbox. */
export interface PlainRow extends StatusReading {
  form: 'row' | 'box';
  /** Its key and its slug, as in `PROJ-12-sign-in`. Always safe in a path or a command. */
  id: string;
  /** Its id cell, or a key that its name starts with. */
  key: string | null;
  /** The key is from an id cell. */
  keyInCell: boolean;
  /** The first four words of its title, in ASCII. Empty only when it has a key. */
  slug: string;
  /** Its name without the prose after it, sanitized. */
  title: string;
  /** All of its name, sanitized. */
  name: string;
  /** Its hard dependencies as written, such as `PROJ-12`, `Plan 00a + 00b` or `Sign in`. A link adds `@owner/name`. */
  deps: string[];
  /** The whole Depends on cell, which may be one title that has commas or brackets of its own. */
  depsCell: string;
  /** What that cell holds besides dependencies. Unless this is empty, `deps` may be incomplete. */
  unreadableDeps: string[];
  /** What a checkbox says that it `needs` or comes `after`. That is a dependency only if it names a unit. */
  mentions: string[];
  /** The boxes nested under a checkbox. */
  tasks: { done: number; total: number };
  pr: PullRequestLink | null;
  issues: number[];
  /** The repository that its Issue or id cell links, as `owner/name`. */
  issueRepo: string | null;
  branch: string | null;
  /** Where it is listed: the heading above it, and the headers of its key and name columns. */
  group: { heading: string; nouns: string[] };
  file: string;
  line: number;
}

// With no skill pack there is no default state to fall back on, and no rule that `done` means a pull request is open.
const PLAIN_MEANINGS = listMeanings<Exclude<StatusMeaning, 'pending' | 'not-done' | 'stopped'>>({
  idea: 'proposed, draft, future, under consideration, 💡',
  defined: 'specified, designed',
  planned: 'pending, open, backlog, queued, up next',
  'in-progress': 'active, implementing, building, partial, ◐, ◑',
  done: 'implemented, released, delivered, deployed, launched',
  unmerged: 'in review, review, pr open',
  parked: 'waiting',
  retired: 'rejected, removed, obsolete',
});

const PLAIN = { ...BUILT_IN_STATUSES, meanings: new Map([...BUILT_IN_STATUSES.meanings, ...PLAIN_MEANINGS]) };

export const plainLexicon = (words?: StatusWords) => statusLexicon(words, PLAIN);

/** A unit whose title is struck through is set aside, whatever its status still says. */
export function setAsideIfStruck(status: StatusReading, isStruck: boolean): StatusReading {
  if (!isStruck || status.status === 'done' || status.shelved !== null) return status;
  return { ...status, status: 'idea', shelved: 'parked', unknownStatus: false, statusDoubt: false };
}
