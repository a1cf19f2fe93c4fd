import { classify, indentOf, otherLine, type Line } from './line.js';

/** A fence or a comment that began on an earlier line. */
export interface OpenBlock {
  kind: 'fence' | 'comment';
  line: number;
  /** The characters that opened it. */
  opener: string;
  indent: number;
}

/** What one more line does to an open block. */
export interface Step {
  line: Line;
  closes: boolean;
  /** The line would open a block just like this one, so the author must think that this one has ended. */
  reopens: boolean;
}

function fenceRun(text: string): string | null {
  const run = /^(?:`+|~+)/.exec(text)?.[0] ?? '';
  // Backticks later on the line make the run a code span.
  return run.length >= 3 && !(run[0] === '`' && text.includes('`', run.length)) ? run : null;
}

/** The fence that a line opens. Any indentation will do, since fences sit inside list items. */
export function openedFence(line: Line): OpenBlock | null {
  if (line.kind !== 'text' && (line.kind !== 'item' || line.box !== null)) return null;
  const opener = fenceRun(line.text);
  const indent = line.indent + (line.kind === 'item' ? line.marker.length + 1 : 0);
  return opener === null ? null : { kind: 'fence', line: line.line, opener, indent };
}

/** The comment that a line starts with and does not close. */
export function openedComment(line: Line): OpenBlock | null {
  if (line.kind !== 'text' || !line.text.startsWith('<!--')) return null;
  return { kind: 'comment', line: line.line, opener: '<!--', indent: line.indent };
}

/** The line without the comments that open and close on it. One inside a code span is text. */
export function withoutComments(source: string): string {
  if (!source.includes('<!--')) return source;
  const tokens = /`+|<!--/g;
  let kept = '';
  let from = 0;
  let span = '';
  for (let token = tokens.exec(source); token; token = tokens.exec(source)) {
    if (token[0] !== '<!--') {
      if (span === '') span = token[0];
      else if (span === token[0]) span = '';
    } else if (span === '') {
      const end = source.indexOf('-->', token.index + 2);
      if (end < 0) break;
      kept += source.slice(from, token.index);
      from = tokens.lastIndex = end + 3;
    }
  }
  return kept + source.slice(from);
}

function stepFence(block: OpenBlock, source: string, number: number): Step {
  const text = source.trim();
  const run = fenceRun(text);
  const matches = run !== null && run.startsWith(block.opener) && indentOf(source) < block.indent + 4;
  const closes = matches && run === text;
  return { line: otherLine(closes ? 'fence' : 'fenced', number, source), closes, reopens: matches && !closes };
}

function stepComment(source: string, number: number): Step {
  const end = source.indexOf('-->');
  const reopens = (end < 0 ? source : source.slice(0, end)).includes('<!--');
  const rest = end < 0 ? '' : withoutComments(source.slice(end + 3)).trim();
  return {
    line: rest === '' ? otherLine('comment', number, source) : classify(rest, number),
    closes: end >= 0,
    reopens,
  };
}

export function step(block: OpenBlock, source: string, number: number): Step {
  return block.kind === 'fence' ? stepFence(block, source, number) : stepComment(source, number);
}
