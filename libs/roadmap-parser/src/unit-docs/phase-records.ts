import { readStatus } from '../cells/status.js';
import type { Heading, Line } from '../markdown/line.js';
import type { ScannedDocument } from '../markdown/scan.js';
import { isContent, levelTwo, linesUnder, revealed, sections } from '../markdown/sections.js';
import { before, fromFirstWord, plain } from '../text.js';
import { readLog } from './log.js';
import { phaseId, readPhaseTitle } from './phase-title.js';

/** A statement that a phase is done. */
export interface PhaseRecord {
  id: string;
  sha: string | null;
}

const STEP = /^(?:implement|research|design|plan|diff|diff-guard|bump|evidence|docs|release|tests|re-run):?$/i;
const SHA = /^ ?([0-9a-f]{7,64})(?![\w-])/i;

const leadingSha = (text: string) => SHA.exec(text)?.[1]?.toLowerCase() ?? null;

/** The value of the first `Label: value` line. */
function labelled(lines: readonly Line[], label: RegExp): string | undefined {
  for (const line of lines) {
    if (!isContent(line) || !line.text.includes(':')) continue;
    const text = fromFirstWord(plain(line.text));
    if (label.test(text)) return text.slice(text.indexOf(':') + 1).trim();
  }
  return undefined;
}

/** The entries of `progress.md` that close their phase. */
export function progressRecords(progress: ScannedDocument): PhaseRecord[] {
  // An unclosed fence must not hide a Status line, nor pass a sample off as an entry.
  const visible = new Set(progress.headings);
  const isEntry = (heading: Heading) => heading.level === 2 && visible.has(heading);
  return sections(revealed(progress), isEntry).flatMap(({ heading, lines }) => {
    const phase = readPhaseTitle(heading.text);
    if (!phase || phase.isPart) return [];
    const status = labelled(lines, /^status_{0,2} ?:/i);
    return status === undefined || readStatus(status, 'feature').status === 'done' ? [{ id: phase.id, sha: null }] : [];
  });
}

export function lastReviewed(progress: ScannedDocument): string | null {
  return leadingSha(labelled(progress.lines, /^last reviewed ?:/i) ?? '');
}

/** `2026-03-02 — P1 — …` records P1, and so does `2026-03-02 — implement the P1 …`. */
function phaseInEntry(entry: string): string | null {
  const start = entry.search(/ [—–-] /);
  if (start < 0) return null;
  const words = entry.slice(start + 3).split(' ');
  const candidate = STEP.test(words[0] ?? '') ? words.find((word, at) => at > 0 && !/^[a-z-]+$/i.test(word)) : words[0];
  const digits = /^P(\d{1,9})(?!\w|\.\d)/.exec(candidate ?? '')?.[1];
  return digits === undefined ? null : phaseId(digits);
}

/** The phases that the `## Progress log` and `## Log` of a `SPEC.md` record. */
export function logRecords(spec: ScannedDocument): PhaseRecord[] {
  const progressLog = linesUnder(spec, levelTwo('progress log')).flatMap((line) => {
    if (line.kind !== 'item' || line.indent > 0) return [];
    const [entry = '', outcome = ''] = before(plain(line.text), / next:/i).split(/ (?:→|->)/, 2);
    const id = phaseInEntry(entry);
    return id === null ? [] : [{ id, sha: leadingSha(outcome) }];
  });
  const log = readLog(spec)
    .filter(({ kind }) => kind === 'P')
    .map(({ number, body }) => ({
      id: phaseId(number),
      sha: body.split(/[·→]/).slice(1).map(leadingSha).findLast(Boolean) ?? null,
    }));
  return [...progressLog, ...log];
}
