import { reporter, type Diagnostic } from '../diagnostics.js';

/** One task of a list. */
export interface Box {
  /** Counted from 1. */
  line: number;
  text: string;
  done: boolean;
}

/** The lines of a text, whatever it was saved with. Line `n` is at `n - 1`. */
export function linesOf(text: string): string[] {
  return text.replace(/^\ufeff/, '').split(/\r\n?|\n/);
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
