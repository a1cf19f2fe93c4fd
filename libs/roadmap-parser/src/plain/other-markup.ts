// Headings and lists that are not written with `#` and `-`: underlined or HTML headings, and lines of status marks.
import { classify, otherLine, type Line } from '../markdown/line.js';

const LONGEST = 80;
const HTML_HEADING = /^<h([1-6])(?: [^<>]*)?>(.+)<\/h\1>$/i;

/** People also put a rule straight under a sentence or a value, as under `**Status:** done`. */
const mayBeTitle = (text: string) => !/[.:]$|^[>*_!<[]|^status\b/i.test(text);

function headingAt(lines: readonly Line[], at: number): string | null {
  const [above, line, below] = [lines[at - 1], lines[at], lines[at + 1]];
  if (line?.kind !== 'text' || line.indent > 0 || line.text.length > LONGEST) return null;
  const [, level, inner] = HTML_HEADING.exec(line.text) ?? [];
  if (inner !== undefined) return `${'#'.repeat(Number(level))} ${inner}`;
  const isUnderlined = below?.kind === 'text' && /^(?:-{3,}|={3,})$/.test(below.text);
  if (!isUnderlined || (above && above.kind !== 'blank') || !mayBeTitle(line.text)) return null;
  return `${below.text.startsWith('=') ? '#' : '##'} ${line.text}`;
}

const hasMark = (line?: Line) =>
  line?.kind === 'text' && line.indent === 0 && /^[✅✔☑⬜🔲🚧⏳❌]\ufe0f? /u.test(line.text);

export function withOtherMarkup(lines: readonly Line[]): Line[] {
  const read = [...lines];
  for (const [at, line] of lines.entries()) {
    if (line.kind !== 'text') continue;
    const heading = headingAt(lines, at);
    if (heading !== null) {
      read[at] = classify(heading, line.line);
      if (!line.text.startsWith('<')) read[at + 1] = otherLine('blank', line.line + 1, '');
    } else if (hasMark(line) && (hasMark(lines[at - 1]) || hasMark(lines[at + 1]))) {
      read[at] = classify(`- ${line.text}`, line.line);
    }
  }
  return read;
}
