import { reporter, type Diagnostic, type Report } from '../diagnostics.js';
import { quote } from '../text.js';
import { readFrontMatter } from './front-matter.js';
import { openedComment, openedFence, step, withoutComments, type OpenBlock } from './hidden.js';
import { classify, isSeparator, otherLine, toRow, type Heading, type Line, type Row } from './line.js';

/** A document cut into lines, each with what it is. */
export interface ScannedDocument {
  file: string;
  /** Every line, so line `n` is `lines[n - 1]`. */
  lines: Line[];
  /** The headings outside fences and comments. */
  headings: Heading[];
  /** Top-level front matter, by lower-case key. */
  frontMatter: ReadonlyMap<string, string>;
  /** A fence or a comment lacks its end, so what is hidden may be meant to be read. */
  unclosed: boolean;
  diagnostics: Diagnostic[];
}

/** Cuts Markdown into headings, table rows, list items and text, and sets fences, comments and front matter aside. */
export const scan = (text: string, file: string): ScannedDocument => scanWith(classify, text, file);

/** `classifyLine` must answer as `classify` does. */
export function scanWith(classifyLine: typeof classify, text: string, file: string): ScannedDocument {
  const sources = splitLines(text);
  const { values, length } = readFrontMatter(sources);
  const lines: Line[] = [];
  const mayHide = /[`~<]/.test(text);
  const unclosed = new Set<OpenBlock>();
  let block: OpenBlock | null = null;

  for (const source of sources) {
    const number = lines.length + 1;
    if (number <= length) {
      lines.push(otherLine('front-matter', number, source));
    } else if (block) {
      const { line, closes, reopens } = step(block, source, number);
      if (reopens) unclosed.add(block);
      if (closes) block = openedComment(line);
      lines.push(line);
    } else if (!mayHide) {
      lines.push(classifyLine(source, number));
    } else {
      const line = visibleLine(classifyLine, source, number);
      block = openedFence(line) ?? openedComment(line);
      lines.push(block && line.kind === 'text' ? otherLine(block.kind, number, source) : line);
    }
  }
  if (block) unclosed.add(block);
  if (text.includes('|')) readPipelessTables(lines);

  const diagnostics: Diagnostic[] = [];
  diagnose(text, lines, unclosed, reporter(file, diagnostics));
  const headings = lines.filter((line) => line.kind === 'heading');
  return { file, lines, headings, frontMatter: values, unclosed: unclosed.size > 0, diagnostics };
}

/** The lines of a text with their endings, numbered as `scan` numbers them. */
export function linesWithEndings(text: string): string[] {
  return text.split(/(?<=\n|\r(?!\n))/);
}

function splitLines(text: string): string[] {
  // A byte order mark can be anywhere in files that were joined; a no-break space comes with pasted text.
  const clean = text.replace(/[\ufeff\xa0\u2007\u202f]/g, (found) => (found === '\ufeff' ? '' : ' '));
  return clean.split(clean.includes('\r') ? /\r\n?|\n/ : '\n');
}

function visibleLine(classifyLine: typeof classify, source: string, number: number): Line {
  const visible = withoutComments(source);
  return visible !== source && visible.trim() === ''
    ? otherLine('comment', number, source)
    : classifyLine(visible, number);
}

const mayBeRow = (line: Line) =>
  line.kind === 'text' && line.indent < 4 && line.text.includes('|') && !line.text.startsWith('>');

/** GitHub lets a row omit its first pipe: such a line is a row above a separator, or straight under the table. */
function readPipelessTables(lines: Line[]): void {
  // The first row of the table above. Prose that holds a pipe has fewer cells; a row with junk before its pipe, more.
  let first: Row | null = null;
  const continues = ({ cells }: Row) =>
    first !== null &&
    (first.text.startsWith('|') ? cells.length === first.cells.length : cells.length >= first.cells.length);
  for (const line of lines) {
    const index = line.line - 1;
    let read = line;
    // The header `# | Slug | Status` starts as a heading does.
    const text = line.kind === 'heading' && line.text.startsWith('|') ? `# ${line.text}` : line.text;
    if (mayBeRow(line) || text !== line.text) {
      const row = toRow(text, line.line);
      if (isSeparator(text)) read = otherLine('separator', line.line, text);
      else if (continues(row) || isSeparator(lines[index + 1]?.text ?? '')) read = row;
      lines[index] = read;
    }
    if (read.kind === 'row') first ??= read;
    else if (read.kind !== 'separator') first = null;
  }
}

// People put a rule straight under a value, as in "designed", so underlining makes no heading. These names need one.
const SECTION_NAME =
  /^(?:(?:P|Phase )\d|(?:fixes|findings|tasks|phases|(?:progress )?log|size|branch|design status|amendments|capability closure|contradictions)$)/i;

function diagnose(text: string, lines: Line[], unclosed: Set<OpenBlock>, report: Report): void {
  if (text.includes('\0')) {
    report('not-utf8', null, 'the file holds NUL characters, as UTF-16 text does; save it as UTF-8');
  }
  for (const line of text.includes('<<<<<<< ') ? lines : []) {
    if (line.kind !== 'text' || !line.text.startsWith('<<<<<<< ')) continue;
    report('merge-conflict', line.line, 'a merge conflict starts here, so both sides are read; resolve it');
  }
  for (const line of lines) {
    const above = line.kind === 'text' && /^(?:-{2,}|={2,})$/.test(line.text) ? lines[line.line - 2] : undefined;
    if (above?.kind !== 'text' || !SECTION_NAME.test(above.text)) continue;
    report('underlined-heading', above.line, `${quote(above.text)} is not read as a heading; start the line with ##`);
  }
  for (const { kind, line, opener } of unclosed) {
    const closer = kind === 'fence' ? `a line holding only ${quote(opener)}` : `'-->'`;
    report(`unclosed-${kind}`, line, `this ${kind} is not closed and hides what follows; end it with ${closer}`);
  }
}
