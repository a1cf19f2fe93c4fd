import { reduceLinks } from '../markdown/links.js';
import { isPlaceholder, plain, sanitize } from '../text.js';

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
}

export interface DependencyCell {
  deps: Dependency[];
  unreadable: string[];
}

/** A list of numbers, and the notes in parentheses after it. */
interface Part {
  list: string;
  notes: string[];
}

const NOTHING = /^(?:[—–-]|_?(?:none|n\/a)(?![a-z0-9-]))/i;
const RANGE = /^#?(\d{1,15})(?:[–—-]|\.\.\.?|…)#?(\d{1,15})$/;
const SINGLE = /^(fix[- ])?(#)?(\d{1,15})(?:-[\w.-]+)?$/i;
// `04 (soft: 03)` names other rows as the soft ones, so 04 still blocks.
const NON_BLOCKING = /(?<!\bnot )\b(?:soft|absorbed)\b(?!: ?#?\d)/i;

function splitParts(text: string): Part[] {
  let part: Part = { list: '', notes: [] };
  const parts = [part];
  let depth = 0;
  let note = '';
  for (const piece of text.split(/([()·;])/)) {
    if (piece === '(' || depth > 0) {
      note += piece;
      if (piece === '(') depth++;
      if (piece !== ')' || --depth > 0) continue;
      part.notes.push(note);
      note = '';
    } else if (piece === '·' || piece === ';') {
      parts.push((part = { list: '', notes: [] }));
    } else if (part.notes.length === 0) {
      part.list += piece;
    } else if (piece.trim() !== '') {
      parts.push((part = { list: piece, notes: [] }));
    }
  }
  // A note that never ends may have swallowed dependencies, so it goes back in to be found unreadable.
  if (depth > 0) parts.push({ list: note, notes: [] });
  return parts;
}

function bareNumber(text: string): Dependency {
  return { text, number: Number(text), through: null, issueRef: false, fixRef: false };
}

function toDependency(word: string): Dependency | null {
  const text = sanitize(word);
  const range = RANGE.exec(word);
  if (range) {
    const [number, through] = [Number(range[1]), Number(range[2])];
    return number <= through ? { text, number, through, issueRef: false, fixRef: false } : null;
  }
  const [, fix, hash, digits] = SINGLE.exec(word) ?? [];
  if (digits === undefined) return null;
  return { text, number: Number(digits), through: null, issueRef: hash !== undefined, fixRef: fix !== undefined };
}

function wordsOf(list: string): string[] {
  const words = list.replace(/(?<=\d) ([–-]|\.\.) (?=#?\d)/g, '$1').match(/(?:fix (?=#?\d))?[^ ,+&]+/gi) ?? [];
  return words.filter((word) => word.toLowerCase() !== 'and').map((word) => word.replace(/(?<=\w)\.$/, ''));
}

export function readDependencies(cell: string): DependencyCell {
  // Most cells are a list such as `01, 04`, with no notes to take apart. The bound keeps the matcher's stack small.
  if (/^\d{1,15}(?:, \d{1,15}){0,50}$/.test(cell)) return { deps: cell.split(', ').map(bareNumber), unreadable: [] };
  const result: DependencyCell = { deps: [], unreadable: [] };
  const text = plain(reduceLinks(cell).replace(/<br ?\/?>/gi, ';'));
  if (NOTHING.test(text)) return result;

  for (const { list, notes } of splitParts(text)) {
    if (notes.some((note) => NON_BLOCKING.test(note))) continue;
    const words = wordsOf(list);
    const unread: string[] = [];
    for (const word of words) {
      const dependency = toDependency(word);
      if (dependency) result.deps.push(dependency);
      else unread.push(word);
    }
    const lost = words.length > 0 ? unread : notes.filter((note) => !isPlaceholder(note) && !/^\(soft\b/i.test(note));
    if (lost.length > 0) result.unreadable.push(sanitize(lost.join(' ')));
  }
  return result;
}
