// Where a roadmap speaks of a phase, and which milestone that puts it in.
import type { Report } from '../../diagnostics.js';
import type { Line, Row } from '../../markdown/line.js';
import { fromFirstWord, plain, quote } from '../../text.js';
import { milestonesByLine, type Milestone } from './milestones.js';
import { phaseNumber, PREFIXED_NUMBER } from './phase-number.js';

/** A phase's heading, or its entry in a checklist. */
export interface Mention {
  number: string;
  title: string;
  /** The project and milestone of GSD's bracket form: `APP.02` in `[APP.02] 01: Title`. */
  scope: string | null;
  line: Line;
  /** Its index among the lines. */
  at: number;
  milestone: Milestone | null;
}

export const PHASE = new RegExp(`^phase (${PREFIXED_NUMBER})(?: ?\\([^)]*\\))? ?(?::| [—–-] )(.*)`, 'i');

const SCOPE = /^[^\w[]*\[([A-Z][A-Z\d_]*\.\d{2,})\] (?:[Pp]hase )?/;

/** A phase with another kind of id, such as `Phase CK-2:`. */
const UNREAD_PHASE = /^(?:phase |\[[\w.-]{1,30}\] (?:phase )?)(?=[\w.-]*\d)[\w.-]+(?::|$)/i;

/** GSD keeps 0 and 999.x for what is not work yet. */
export const isWork = (number: string) => !/^(?:0|999)(?!\d)/.test(number);

export const numbersOf = (mentions: readonly Mention[]) => new Set(mentions.map(({ number }) => number));

export function findMentions(lines: readonly Line[], report: Report): { headings: Mention[]; entries: Mention[] } {
  const milestones = milestonesByLine(lines);
  const headings: Mention[] = [];
  const entries: Mention[] = [];
  for (const [at, line] of lines.entries()) {
    const isHeading = line.kind === 'heading' && line.level >= 2 && line.level <= 4;
    if (!isHeading && (line.kind !== 'item' || line.box === null)) continue;
    const scope = SCOPE.exec(plain(line.text))?.[1] ?? null;
    const text = fromFirstWord(plain(line.text).replace(SCOPE, 'Phase '));
    const [, written, rest = ''] = PHASE.exec(text) ?? [];
    if (written !== undefined) {
      const title = rest.replace(/\(INSERTED\)|~~/gi, '').trim();
      const mention = { number: phaseNumber(written), title, scope, line, at, milestone: milestones[at] ?? null };
      (isHeading ? headings : entries).push(mention);
    } else if (isHeading && UNREAD_PHASE.test(plain(line.text).replace(/^[^\w[]+/, ''))) {
      report('unreadable-phase', line.line, `${quote(line.text)} is not read; write it as '### Phase 3: Title'`);
    }
  }
  return { headings, entries };
}

/** A test for whether a heading or an entry belongs to the milestone being worked on. */
export function currentTest(
  version: string | null,
  headings: Mention[],
  entries: Mention[],
): (mention: Mention) => boolean {
  // Many roadmaps list each milestone's phases in a checklist, and describe them all under one later heading.
  const listedIn = new Map(entries.map(({ number, milestone }) => [number, milestone]));
  const ownerOf = ({ number, milestone }: Mention) => milestone ?? listedIn.get(number) ?? null;
  const isCurrent = (mention: Mention) => version !== null && ownerOf(mention)?.version === version;
  const isMarked = [...headings, ...entries].some(isCurrent);
  const firstLine =
    headings.find(({ milestone }) => version !== null && milestone?.version === version)?.line.line ?? 0;
  return (mention) => {
    // `[APP.02]` is of the milestone v2.x.
    if (mention.scope !== null && version !== null)
      return Number(mention.scope.split('.')[1]) === parseInt(version.slice(1));
    const owner = ownerOf(mention);
    if (owner === null) return mention.line.line > firstLine;
    return !owner.shipped && (isMarked ? isCurrent(mention) : !owner.folded);
  };
}

/** The lines of a phase: up to the next phase, or the next heading that is no deeper. */
export function sectionOf(lines: readonly Line[], { line: heading, at }: Mention, next: Mention | undefined): Line[] {
  const level = heading.kind === 'heading' ? heading.level : 0;
  const section = lines.slice(at + 1, next?.at);
  const end = section.findIndex((line) => line.kind === 'heading' && line.level <= level);
  return end < 0 ? section : section.slice(0, end);
}

/** The rows of a table whose first column is `Phase`, each with the number that it starts with. */
function phaseRows(lines: readonly Line[]): { line: Row; number: string }[] {
  let inTable = false;
  return lines.flatMap((line) => {
    const first = line.kind === 'row' ? plain(line.cells[0] ?? '') : '';
    if (line.kind !== 'separator') inTable = line.kind === 'row' && (inTable || /^phase$/i.test(first));
    const number = FIRST_CELL.exec(first)?.[1];
    return inTable && line.kind === 'row' && number !== undefined ? { line, number: phaseNumber(number) } : [];
  });
}

const FIRST_CELL = new RegExp(`^(?:phase )?(${PREFIXED_NUMBER})`, 'i');

/** The rows of such a table, less those that it calls complete or has put off. */
export const openRows = (lines: readonly Line[]): Line[] =>
  phaseRows(lines)
    .map(({ line }) => line)
    .filter(({ text }) => !/✅|complete|done|shipped|deferred/i.test(text));

/** The phases that such a table calls complete. An earlier milestone may have had the number, so the last row counts. */
export function completeRows(lines: readonly Line[]): Set<string> {
  const rows = new Map(phaseRows(lines).map(({ line, number }) => [number, line.cells.slice(1)]));
  const isComplete = (cell: string) => /^\W*(?:completed?|done|shipped)\b/i.test(cell);
  return new Set([...rows].filter(([, cells]) => cells.some(isComplete)).map(([number]) => number));
}
