// How one line of an issue names other issues.

export interface Reference {
  /** `owner/name` in lower case, when the text names a repository. */
  repo: string | null;
  number: number;
}

const REFERENCE = /(?<![\w&/.-])([\w.-]+\/[\w.-]+)?#(\d{1,9})\b/g;
const FIRST_REFERENCE = /^(?:(?:issues?|prs?|both) )?[\w./-]*#\d/i;
const SEPARATOR = /[,;&+] ?| and |(?<=#\d{1,9}\.?) ?\/? (?=[\w./-]*#\d)/;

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
    .replace(/\s+/g, ' ')
    .trim();

export const startsWithReference = (text: string): boolean => FIRST_REFERENCE.test(text);

export const referencesIn = (text: string): Reference[] =>
  [...text.matchAll(REFERENCE)].map(([, repo, number]) => ({
    repo: repo?.toLowerCase() ?? null,
    number: Number(number),
  }));

/** In `#4 (auth), #5 and #6, but see #7`, all but the last. */
export const listedIn = (text: string): Reference[] =>
  text
    .split(SEPARATOR)
    .filter((entry) => startsWithReference(entry.trim()))
    .flatMap((entry) => referencesIn(entry).slice(0, 1));
