import type { ScannedDocument } from '../markdown/scan.js';
import { levelTwo, linesUnder } from '../markdown/sections.js';
import { plain } from '../text.js';

/** A line of `## Log`, such as `- **R2** — …`. */
export interface LogLine {
  /** The capital letter: `P` for a phase, `R` for a review, `G` for a gate run, and so on. */
  kind: string;
  number: number;
  body: string;
  line: number;
}

export function readLog(document: ScannedDocument): LogLine[] {
  return linesUnder(document, levelTwo('log')).flatMap((line) => {
    if (line.kind !== 'item' || line.indent > 3) return [];
    const [, kind, digits, body] = /^\*\*([A-Z])(\d{1,9})\*\*\s*[—–-](.*)$/s.exec(line.text) ?? [];
    return kind && body !== undefined ? [{ kind, number: Number(digits), body: plain(body), line: line.line }] : [];
  });
}
