import { reporter, type Diagnostic, type Report } from '../diagnostics.js';
import { quote } from '../text.js';
import { readFrontMatter } from './front-matter.js';
import { openedComment, openedFence, step, withoutComments, type OpenBlock } from './hidden.js';
import { classify, isSeparator, otherLine, SECTION_NAME, toRow, type Heading, type Line, type Row } from './line.js';

/** A document cut into lines, each with what it is. */
export interface ScannedDocument {
  file: string;
  /** Every line, so line `n` is `lines[n - 1]`; but of over 100 blank lines in a row, only the first 100. */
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
export function scan(text: string, file: string): ScannedDocument {
  const { sources, numbers } = splitLines(text);
  const { values, length } = readFrontMatter(sources);
  const lines: Line[] = [];
  const mayHide = /[`~<]/.test(text);
  const unclosed = new Set<OpenBlock>();
  let block: OpenBlock | null = null;

  for (const source of sources) {
    const number = numbers[lines.length] ?? 0;
    if (lines.length < length) {
      lines.push(otherLine('front-matter', number, source));
    } else if (block) {
      const { line, closes, reopens } = step(block, source, number);
      if (reopens) unclosed.add(block);
      if (closes) block = openedComment(line);
      lines.push(line);
    } else if (!mayHide) {
      lines.push(classify(source, number));
    } else {
      const line = visibleLine(source, number);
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

/** Whether the file is in an encoding in which nothing of it can be read. */
export const isGarbled = ({ diagnostics }: ScannedDocument) => diagnostics.some(({ code }) => code === 'not-utf8');

/** The text with each line that is not empty put through `change`. Lines are numbered as `scan` numbers them. */
export function mapLines(text: string, change: (source: string, number: number) => string): string {
  let number = 1;
  let counted = 0;
  return text.replace(/[^\r\n]+/g, (source, at: number) => {
    for (; counted < at; counted++) if (text[counted] === '\n' || text[counted + 1] !== '\n') number++;
    counted += source.length;
    return change(source, number);
  });
}

// A blank line is one byte of a file and some sixty of memory.
const BLANK_RUN_MAX = 100;

function splitLines(text: string): { sources: string[]; numbers: number[] } {
  // A byte order mark can be anywhere in files that were joined; a no-break space comes with pasted text.
  const clean = text.replace(/[\ufeff\xa0\u2007\u202f]/g, (found) => (found === '\ufeff' ? '' : ' '));
  const sources: string[] = [];
  const numbers: number[] = [];
  const next = (character: string, from: number) => {
    const at = clean.indexOf(character, from);
    return at < 0 ? clean.length : at;
  };
  let [feed, carriage, blanks] = [-1, -1, 0];
  for (let start = 0, number = 1; start <= clean.length; number++) {
    if (feed < start) feed = next('\n', start);
    if (carriage < start) carriage = next('\r', start);
    const end = Math.min(feed, carriage);
    const source = clean.slice(start, end);
    blanks = source.trim() === '' ? blanks + 1 : 0;
    if (blanks <= BLANK_RUN_MAX) {
      sources.push(source);
      numbers.push(number);
    }
    start = end + (clean.startsWith('\r\n', end) ? 2 : 1);
  }
  return { sources, numbers };
}

function visibleLine(source: string, number: number): Line {
  const visible = withoutComments(source);
  return visible !== source && visible.trim() === '' ? otherLine('comment', number, source) : classify(visible, number);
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
  let index = -1;
  for (const line of lines) {
    index++;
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

function diagnose(text: string, lines: Line[], unclosed: Set<OpenBlock>, report: Report): void {
  if (text.includes('\0')) {
    report('not-utf8', null, 'the file holds NUL characters, as UTF-16 text does; save it as UTF-8');
  }
  for (const line of text.includes('<<<<<<< ') ? lines : []) {
    if (line.kind !== 'text' || !line.text.startsWith('<<<<<<< ')) continue;
    report('merge-conflict', line.line, 'a merge conflict starts here, so both sides are read; resolve it');
  }
  // People put a rule straight under a value, as in "designed", so underlining makes no heading.
  let above: Line | undefined;
  for (const line of lines) {
    if (
      line.kind === 'text' &&
      above?.kind === 'text' &&
      /^(?:-{2,}|={2,})$/.test(line.text) &&
      SECTION_NAME.test(above.text)
    )
      report('underlined-heading', above.line, `${quote(above.text)} is not read as a heading; start the line with ##`);
    above = line;
  }
  for (const { kind, line, opener } of unclosed) {
    const closer = kind === 'fence' ? `a line holding only ${quote(opener)}` : `'-->'`;
    report(`unclosed-${kind}`, line, `this ${kind} is not closed and hides what follows; end it with ${closer}`);
  }
}
