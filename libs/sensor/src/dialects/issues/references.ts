// How one line of an issue names other issues.

export interface Reference {
  /** `owner/name` in lower case, when the text names a repository. */
  repo: string | null;
  number: number;
}

const REFERENCE = /(?<![\w&/.-])([\w.-]+\/[\w.-]+)?#(\d{1,9})\b/g;
const FIRST_REFERENCE = /^(?:(?:issues?|prs?|both) )?[\w./-]*#\d/i;
const RANGE = /(?<![\w/])#(\d{1,9})(?:[-–]| ?\.\. ?| through | to )#(\d{1,9})\b/g;
/** GitHub's own limit on the blockers of an issue. */
const LONGEST_RANGE = 50;
const BRACKETS = /\([^()]*\)/g;
const END_OF_LIST =
  /[.!?] (?![\w./-]*#\d)|\b(?:see|cf|as in|like|unlike|related|but not|part of|parent|(?:un)?block(?:s|ing)|required by)\W{1,3}(?:also |to )?[\w./-]*#\d/i;

const CODE = /`([^`]*)`/g;
const STRUCK_OUT = /~~[^~]+~~/g;
const ADDRESS = /<?https?:\/\/[^\s<>]{0,200}?\/([\w.-]+\/[\w.-]+)\/(?:issues|pulls?)\/(\d{1,9})\b[\w/#?=&-]*>?/g;
const LINK = /\[[^\][]*\]\(([\w./-]+#\d+)\)/g;
const DECORATION = /\*+|(?<!\w)_+|_+(?!\w)|^[^\p{L}\p{N}#]+/gu;

/** The line without its markup and code, and with every link to an issue written as `owner/name#4`. */
export const plainText = (markdown: string): string =>
  markdown
    .replace(CODE, (_, code: string) => (/^[\w./-]*#\d+$/.test(code) ? code : ''))
    .replace(STRUCK_OUT, '')
    .replace(ADDRESS, '$1#$2')
    .replace(LINK, '$1')
    .replace(DECORATION, '')
    .replace(/\b(by|on)#/i, '$1 #')
    .replace(/\s+/g, ' ')
    .trim();

export const startsWithReference = (text: string): boolean => FIRST_REFERENCE.test(text);

export const referencesIn = (text: string): Reference[] =>
  [...text.matchAll(REFERENCE)].map(([, repo, number]) => ({
    repo: repo?.toLowerCase() ?? null,
    number: Number(number),
  }));

function spelledOut(range: string, from: string, to: string): string {
  const length = Number(to) - Number(from) + 1;
  return length > 1 && length <= LONGEST_RANGE
    ? Array.from({ length }, (_, at) => `#${Number(from) + at}`).join(' ')
    : range;
}

/** The issues that the first sentence lists: in `#4 (from #1), the API in #5 and #6-#8, but see #9`, those from 4 to 8. */
export function listedIn(text: string): Reference[] {
  const [list = ''] = text.replace(RANGE, spelledOut).split(END_OF_LIST, 1);
  const outside = referencesIn(list.replace(BRACKETS, ''));
  return outside.length > 0 ? outside : referencesIn(list);
}
