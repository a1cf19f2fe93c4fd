import { firstNumber, reduceLinks } from '../markdown/links.js';
import { fromFirstWord, plain, sanitize, trimAny } from '../text.js';

/** The five states of a unit, from first to last. */
export const STATUSES = ['idea', 'defined', 'planned', 'in-progress', 'done'] as const;

/** One of the five states. `done` means built, with its pull request opened; it does not mean merged. */
export type Status = (typeof STATUSES)[number];

/** What a Status cell says. */
export interface StatusReading {
  status: Status;
  /** The cell as written, sanitized. */
  statusCell: string;
  /** Its leading word, in lower case. */
  statusWord: string;
  /** The word is not one of the five (nor a fix's `pending`), so `status` is only the nearest state. */
  mapped: boolean;
  /** The word is no known alias either. */
  unknownStatus: boolean;
  /** The word is `pending`: `status` is `idea`, and should be taken as `planned` if the unit has a `SPEC.md`. */
  pending: boolean;
  /** A retired unit will never be built, and a parked one not now. Both have the status `idea`. */
  shelved: 'retired' | 'parked' | null;
  /** The number of the row that absorbed this one. */
  foldedInto: number | null;
  /** The issue of the fix whose folder holds this unit's work. */
  carriedBy: number | null;
}

const ALIASES = new Map<string, Status | 'retired' | 'parked'>([
  ['scheduled', 'idea'],
  ['promoted', 'idea'],
  ['pending', 'idea'],
  ['next', 'planned'],
  ['in progress', 'in-progress'],
  ['in_progress', 'in-progress'],
  ['wip', 'in-progress'],
  ['pr-open', 'done'],
  ['pr open', 'done'],
  ['in-review', 'done'],
  ['in review', 'done'],
  ['merged', 'done'],
  ['shipped', 'done'],
  ['declined', 'retired'],
  ['folded', 'retired'],
  ['cancelled', 'retired'],
  ['canceled', 'retired'],
  ['discarded', 'retired'],
  ['superseded', 'retired'],
  ['deferred', 'parked'],
  ['postponed', 'parked'],
]);

/** Lower-case words only: a struck-through state is a former one, and editors turn `-` into other dashes. */
function words(cell: string): string {
  const current = plain(reduceLinks(cell)).replace(/~~[^~]*~~/g, '');
  return fromFirstWord(current)
    .toLowerCase()
    .replace(/\b(in|pr)[\u2010-\u2013]/g, '$1-');
}

function interpret(cell: string, kind: 'feature' | 'fix'): StatusReading {
  const text = words(cell);
  const word = trimAny(/^(?:in[ _]progress|in review|pr open)\b|^[a-z\xc0-\u024f-]*/.exec(text)?.[0] ?? '', '-');
  const exact = STATUSES.find((status) => status === word);
  const meaning = exact ?? ALIASES.get(word);
  const isShelved = meaning === 'retired' || meaning === 'parked';
  return {
    status: isShelved ? 'idea' : (meaning ?? 'idea'),
    statusCell: sanitize(cell),
    statusWord: sanitize(word),
    mapped: exact === undefined && !(word === 'pending' && kind === 'fix'),
    unknownStatus: meaning === undefined,
    pending: word === 'pending',
    shelved: isShelved ? meaning : null,
    foldedInto: firstNumber(text, /^folded[ (·:]{0,3}(?:→|->|=>|into|in|to)? ?#?(\d{1,15})(?!\d|-\d\d-)/),
    carriedBy: firstNumber(text, /\bcarried by fix[ -]#?(\d{1,15})(?!\d)/),
  };
}

// Most cells hold just one of the five words, which mean the same for both kinds.
const EXACT = new Map<string, StatusReading>(STATUSES.map((status) => [status, interpret(status, 'feature')]));

export function readStatus(cell: string, kind: 'feature' | 'fix'): Readonly<StatusReading> {
  return EXACT.get(cell) ?? interpret(cell, kind);
}
