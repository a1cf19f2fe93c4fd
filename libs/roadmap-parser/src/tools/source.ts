import { reporter, type Diagnostic } from '../diagnostics.js';

/** One task of a list. */
export interface Box {
  /** Counted from 1. */
  line: number;
  text: string;
  done: boolean;
}

/** The lines of a text, whatever it was saved with or pasted from. Line `n` is at `n - 1`. */
export function linesOf(text: string): string[] {
  return text.replace(/[\ufeff\xa0]/g, (found) => (found === '\xa0' ? ' ' : '')).split(/\r\n?|\n/);
}

/** The lines up to the end of the front matter, less its delimiters. Null when the file starts with none. */
export function frontMatterOf(lines: readonly string[]): string[] | null {
  const start = lines.findIndex((line) => line.trim() !== '');
  if (lines[start]?.trimEnd() !== '---') return null;
  const end = lines.findIndex((line, at) => at > start && line.trimEnd() === '---');
  return end < 0 ? null : lines.slice(0, end).with(start, '');
}

/** The error for a file from which nothing can be taken. */
export function unreadableFile(file: string, line: number | null, message: string): Diagnostic {
  return { code: 'unreadable-file', severity: 'error', file, line, message };
}

/** The faults that make any text untrustworthy. `scan` finds the same in the files that it reads. */
export function damage(text: string, file: string): Diagnostic[] {
  const found: Diagnostic[] = [];
  const report = reporter(file, found);
  if (text.includes('\0')) report('not-utf8', null, 'the file holds NUL characters; save it as UTF-8');
  const conflict = text.includes('<<<<<<< ') ? linesOf(text).findIndex((line) => line.startsWith('<<<<<<< ')) : -1;
  if (conflict >= 0) report('merge-conflict', conflict + 1, 'a merge conflict starts here; resolve it');
  return found;
}
