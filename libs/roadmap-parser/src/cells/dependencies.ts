import { fullIdInLink, issueInUrl, repoInUrl } from '../markdown/links.js';
import { sanitize } from '../text.js';
import { readList, splitEntry } from './list.js';

/** One hard dependency, as a row wrote it. */
export interface Dependency {
  /** Such as `01`, `#48`, `04-auth` or `04–07`. */
  text: string;
  number: number;
  /** The last number of a range. */
  through: number | null;
  /** Written `#n`: an issue, unless a row has that number. */
  issueRef: boolean;
  /** Written `fix-n` or `fix #n`: never a feature. */
  fixRef: boolean;
  /** The `owner/name`, in lower case, of the link that it was written as, or of `owner/name#12`. */
  repo?: string | null;
}

export interface DependencyCell {
  deps: Dependency[];
  unreadable: string[];
}

const RANGE = /^#?(\d{1,15})(?:[–—-]|\.\.\.?)#?(\d{1,15})$/;
const SINGLE =
  /^(?:(fix[-/ ]?)|feat(?:ure)?[-/]|([\w.-]+\/[\w.-]+)(?=#))?(#)?(\d{1,15})(?:-(?=[\d._-]*[a-z])[\w.-]+)?$/i;
const LINKED = /@([\w.-]+\/[\w.-]+)$/;

/** A link's label, with `@owner/name` after its number, so that the repository stays with it through the grammar. */
export function labelWithRepo(label: string, url: string): string {
  const repo = repoInUrl(url);
  if (repo === null || /\/[\w.-]{1,100}#/.test(label)) return fullIdInLink(label, url) ?? label;
  return label.replace(/\d[\w-]*/, (number) => `${number}@${repo}`);
}

/** A word of an entry as it was written, and the repository that it links. An issue's bare address is its `#n`. */
export function splitRepo(word: string): { text: string; repo: string | null } {
  const issue = /^https?:/.test(word) ? issueInUrl(word) : null;
  if (issue !== null && repoInUrl(word) !== null) return { text: `#${issue}`, repo: repoInUrl(word) };
  const linked = LINKED.exec(word);
  return { text: word.slice(0, linked?.index), repo: linked?.[1] ?? null };
}

function toDependency(word: string): Dependency | null {
  const { text: written, repo } = splitRepo(word);
  const text = sanitize(written);
  const range = RANGE.exec(written);
  if (range) {
    const [number, through] = [Number(range[1]), Number(range[2])];
    return number <= through ? { text, number, through, issueRef: false, fixRef: false, repo } : null;
  }
  const [, fix, named, hash, digits] = SINGLE.exec(written) ?? [];
  if (digits === undefined) return null;
  const [issueRef, fixRef] = [hash !== undefined, fix !== undefined];
  return { text, number: Number(digits), through: null, issueRef, fixRef, repo: named?.toLowerCase() ?? repo };
}

/** `fix #88` is one word, and `feature` or `issue` before a number adds nothing. */
function wordsOf(entry: string): string[] {
  const words = splitEntry(entry.replace(/\b(?:features? (?=#?\d)|issues? (?=#\d))/gi, ''));
  const takesNext = (at: number) => /^fix$/i.test(words[at] ?? '') && /^#?\d/.test(words[at + 1] ?? '');
  return words.flatMap((word, at) => (takesNext(at) ? [] : takesNext(at - 1) ? `${words[at - 1]} ${word}` : word));
}

/** Reads a Depends on cell whose rows have numbers. */
export function readDependencies(cell: string): DependencyCell {
  const { entries, unreadable } = readList(cell, labelWithRepo, 'group');
  const deps: Dependency[] = [];
  for (const entry of entries) {
    const words = wordsOf(entry);
    const unread = words.length === 0 ? [entry] : [];
    for (const word of words) {
      const dependency = toDependency(word);
      if (dependency) deps.push(dependency);
      else unread.push(splitRepo(word).text);
    }
    if (unread.length > 0) unreadable.push(sanitize(unread.join(' ')));
  }
  return { deps, unreadable };
}
