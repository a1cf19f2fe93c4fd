import { fromFirstWord, plain, trimAny } from '../text.js';

interface BaseLine {
  /** Counted from 1. */
  line: number;
  /** What the line says: trimmed, and without its comments, heading marks, list marker or box. */
  text: string;
}

/** A `#` heading. */
export interface Heading extends BaseLine {
  kind: 'heading';
  level: number;
  /** The text for comparing: lower case, with no emphasis, leading emoji or closing colon. */
  name: string;
}

/** A table row. Cells are trimmed, and `\|` is a pipe. */
export interface Row extends BaseLine {
  kind: 'row';
  cells: string[];
  /** False when the last cell has no pipe after it. */
  closed: boolean;
}

/** The first line of a list item. */
export interface Item extends BaseLine {
  kind: 'item';
  indent: number;
  /** `-`, `*`, `+`, or a number with its `.` or `)`. */
  marker: string;
  /** The mark in its checkbox (a space when open), or null when it has none. */
  box: string | null;
}

/** Any other line. `fenced` and `comment` lines keep their indentation in `text`; `fence` is a delimiter. */
export interface OtherLine extends BaseLine {
  kind: 'text' | 'blank' | 'separator' | 'fence' | 'fenced' | 'comment' | 'front-matter';
  indent: number;
}

/** One line of a document. */
export type Line = Heading | Row | Item | OtherLine;

const MARKER = /^(?:[-*+]|\d{1,9}[.)])(?=\s|$|\[[ xX]\])/;
/** A box that `(` follows is the text of a link. */
const BOX = /^\[ ?([^\]]?) ?\](?!\()/u;

export function isTicked(item: Item): boolean {
  return item.box === 'x' || item.box === 'X';
}

export function otherLine(kind: OtherLine['kind'], line: number, text: string, indent = 0): OtherLine {
  return { kind, line, text, indent };
}

/** The width of the leading white space, with tab stops every four columns. */
export function indentOf(source: string): number {
  let width = 0;
  for (let at = 0; source[at] === ' ' || source[at] === '\t'; at++) width += source[at] === ' ' ? 1 : 4 - (width % 4);
  return width;
}

export function isSeparator(text: string): boolean {
  return !/[^-:|\s]/.test(text) && text.includes('-') && text.includes('|');
}

export function toRow(text: string, line: number): Row {
  const cells = text.includes('\\|')
    ? text.split(/(?<!\\)\|/).map((cell) => cell.replaceAll('\\|', '|').trim())
    : text.split('|').map((cell) => cell.trim());
  if (text.startsWith('|')) cells.shift();
  const closed = cells.at(-1) === '';
  if (closed) cells.pop();
  return { kind: 'row', line, text, cells, closed };
}

/** The headings that decide an answer. */
export const SECTION_NAME =
  /^(?:(?:P|Phase ?)\d|(?:fixes|findings|tasks|phases|(?:progress )?log|size|branch|depends on|design status|amendments|capability closure|contradictions)$)/i;

const NAME_MAX = 1000;

function toHeading(source: string, line: number): Heading | null {
  const level = /^[#＃]{1,6}/.exec(source)?.[0].length ?? 0;
  const rest = source.slice(level);
  // Markdown wants a space after the marks, but nobody means `##P2` as text.
  if (/^\S/.test(rest) && !(level > 1 && SECTION_NAME.test(plain(rest)))) return null;
  let end = source.length;
  while (end > level && source[end - 1] === '#') end--;
  const text = source.slice(level, /\s/.test(source.charAt(end - 1)) ? end : undefined).trim();
  return {
    kind: 'heading',
    line,
    text,
    level,
    name: trimAny(fromFirstWord(plain(text.slice(0, NAME_MAX))), '_: ').toLowerCase(),
  };
}

function toItem(source: string, line: number, indent: number): Item | null {
  // Most lines of a plan are tasks written in just this way.
  if (/^- \[[ x]\] \S/.test(source))
    return { kind: 'item', line, text: source.slice(6), indent, marker: '-', box: source.charAt(3) };
  const marker = MARKER.exec(source)?.[0];
  if (marker === undefined || isThematicBreak(source)) return null;
  const rest = source.slice(marker.length).trimStart();
  const box = BOX.exec(rest);
  const text = box ? rest.slice(box[0].length).trimStart() : rest;
  return { kind: 'item', line, text, indent, marker, box: box ? box[1] || ' ' : null };
}

function isThematicBreak(text: string): boolean {
  return /^([-*]) \1 \1/.test(text) && !/[^-* ]/.test(text);
}

/** What a line is, judged by itself. */
export function classify(source: string, line: number): Line {
  const text = source.trim();
  if (text === '') return otherLine('blank', line, text);
  const indent = indentOf(source);
  if (indent < 4 && text[0] === '|') return isSeparator(text) ? otherLine('separator', line, text) : toRow(text, line);
  if (indent < 4 && text[0] === '｜') return classify(text.replaceAll('｜', '|'), line);
  const heading = indent < 4 && (text[0] === '#' || text[0] === '＃') ? toHeading(text, line) : null;
  return heading ?? toItem(text, line, indent) ?? otherLine('text', line, text, indent);
}
