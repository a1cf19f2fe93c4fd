// Notes and relations are read word by word, which takes seconds for a line of megabytes.
import { reporter } from '../diagnostics.js';
import type { Line } from './line.js';
import type { ScannedDocument } from './scan.js';
import { isContent } from './sections.js';

const LONGEST_LINE = 50_000;

/** An image may be pasted into a line, and is one word to us. */
const isTooLong = (line: Line) =>
  line.text.length > LONGEST_LINE &&
  (isContent(line) || line.kind === 'heading') &&
  line.text.replace(/;base64,[\w+/=]+/g, '').length > LONGEST_LINE;

/** The document, or one with no lines and only an error when a line of it is too long to read. */
export function withinLineLimit(document: ScannedDocument): ScannedDocument {
  const line = document.lines.find(isTooLong)?.line;
  if (line === undefined) return document;
  const refused: ScannedDocument = { ...document, lines: [], headings: [], diagnostics: [] };
  const message = `line ${line} is over the limit of 50,000 characters; shorten it or put it in a fence`;
  reporter(document.file, refused.diagnostics)('line-too-long', line, message);
  return refused;
}
