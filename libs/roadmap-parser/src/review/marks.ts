import type { Report } from '../diagnostics.js';
import type { Line, Row } from '../markdown/line.js';
import { firstNumber } from '../markdown/links.js';
import { plain, sanitize } from '../text.js';
import type { LogLine } from '../unit-docs/log.js';
import { readSeverity } from './finding.js';

/** Proof that a review ran at a commit, not that it passed. */
export interface ReviewMark {
  sha: string;
  /** In capitals, such as `REVIEW-PASS`. */
  verdict: string | null;
  line: number;
}

/** A run of the project's checks, which holds for that exact commit only. */
export interface GateMark {
  sha: string;
  exit: number | null;
}

export interface Marks {
  /** The newest. Null when there is none, or when the newest names no commit. */
  reviewMark: ReviewMark | null;
  /** Oldest first. */
  gateMarks: GateMark[];
}

interface Run {
  kind: 'review' | 'gate';
  text: string;
  line: number;
}

const HEAD = /\bHEAD ([0-9a-f]{64}|[0-9a-f]{40})(?!\w)/i;

export function isMarkId(cell: string): boolean {
  return /^(?:VF-|(?:REVIEW-RAN|GATE-RAN|MARK)$)/i.test(plain(cell));
}

/** Marks are appended with little regard for the header, so the id may be in any cell of a row with no severity. */
export function runKind({ cells }: Row): Run['kind'] | null {
  const id = cells.find((cell) => /-ran/i.test(cell) && /^(?:review|gate)-ran$/i.test(plain(cell)));
  if (id === undefined || (id !== cells.find(Boolean) && cells.some(readSeverity))) return null;
  return /review/i.test(id) ? 'review' : 'gate';
}

/** The marks in table rows, then those in `R` and `G` log lines. */
export function readMarks(rows: readonly Line[], log: readonly LogLine[], report: Report): Marks {
  const runs: Run[] = [];
  for (const row of rows) {
    const kind = row.kind === 'row' ? runKind(row) : null;
    if (kind) runs.push({ kind, text: plain(row.text), line: row.line });
  }
  for (const { kind, body, line } of log) {
    if (kind === 'R') runs.push({ kind: 'review', text: body, line });
    if (kind === 'G' && HEAD.test(body)) runs.push({ kind: 'gate', text: body, line });
  }

  const marks: Marks = { reviewMark: null, gateMarks: [] };
  for (const { kind, text, line } of runs) {
    const sha = HEAD.exec(text)?.[1]?.toLowerCase();
    if (sha === undefined) {
      report(
        'unreadable-mark',
        line,
        `this ${kind} mark names no commit and proves nothing; write HEAD and the full sha`,
      );
      if (kind === 'review') marks.reviewMark = null;
    } else if (kind === 'gate') {
      // The command comes first, and may itself contain an `exit`.
      const exit = [...text.matchAll(/\bexit(?: code)?:? (\d{1,9})\b/gi)].at(-1)?.[1];
      marks.gateMarks.push({ sha, exit: exit === undefined ? null : Number(exit) });
    } else {
      const verdict = /\bverdict:? ([a-z][\w-]*)/i.exec(text)?.[1];
      marks.reviewMark = { sha, verdict: verdict === undefined ? null : sanitize(verdict).toUpperCase(), line };
      const exit = firstNumber(text, /\bgate exit (\d{1,9})\b/i);
      if (exit !== null) marks.gateMarks.push({ sha, exit });
    }
  }
  return marks;
}
