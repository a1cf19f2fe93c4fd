import type { Report } from '../diagnostics.js';
import { isTicked, type Heading, type Line } from '../markdown/line.js';
import type { ScannedDocument } from '../markdown/scan.js';
import { levelTwo, linesUnder, revealed } from '../markdown/sections.js';
import { plain, quote, sanitize } from '../text.js';
import { readPhaseTitle, resemblesPhase, type PhaseTitle } from './phase-title.js';

/** A phase as its plan gives it, before any log is consulted. */
export interface DeclaredPhase extends PhaseTitle {
  /** How it is written: as a heading over its tasks, a bullet of `## Tasks`, or a line under `## Phases`. */
  style: 'heading' | 'bullet' | 'line';
  /** In lower case, such as `api`. */
  layer: string | null;
  tasks: number;
  ticked: number;
  line: number;
}

type Phases = Map<string, DeclaredPhase>;

const FORM = "write it as 'P1 — Title'";

/** A repeated id adds to the first phase that has it, so that no open task is lost. */
function declare(
  phases: Phases,
  { id, title }: PhaseTitle,
  style: DeclaredPhase['style'],
  line: number,
  report?: Report,
) {
  const phase = phases.get(id) ?? { id, title, style, layer: null, tasks: 0, ticked: 0, line };
  if (phase.tasks > 0) {
    report?.('duplicate-phase', line, `${id} is also on line ${phase.line}, so the two count as one; renumber one`);
  }
  phases.set(id, phase);
  return phase;
}

function readLayer(text: string): string | null {
  if (!/^[*_`]{0,3}layer/i.test(text)) return null;
  // The unfilled template lists the choices between pipes.
  const [, layer, choices] = /^_{0,2}layer_{0,2}:_{0,2} ?([a-z][a-z/-]*)( ?\|)?/.exec(plain(text).toLowerCase()) ?? [];
  return layer === undefined || choices ? null : sanitize(layer);
}

function addToPhase(phase: DeclaredPhase, line: Line, report?: Report): void {
  if (line.kind === 'item' && line.box !== null) {
    phase.tasks++;
    if (isTicked(line)) phase.ticked++;
  } else if (line.kind === 'item' || line.kind === 'text') {
    phase.layer ??= readLayer(line.text);
    if (!/^[^\w[]{0,8}\[ \]/.test(line.text)) return;
    report?.('stray-task', line.line, `${quote(line.text)} is not counted as a task; start the line with '- [ ]'`);
  }
}

/** Phases written as headings, with the boxes under each. */
export function headingPhases(source: ScannedDocument, report?: Report): DeclaredPhase[] {
  const phases: Phases = new Map();
  // The phases whose sections hold the current line, outermost first.
  const open: { phase: DeclaredPhase; level: number }[] = [];
  let nearMiss: Heading | null = null;
  for (const line of revealed(source).lines) {
    const current = open.at(-1)?.phase;
    if (line.kind === 'heading') {
      const title = line.level >= 2 && line.level <= 4 ? readPhaseTitle(line.text) : null;
      // After an unclosed fence another heading may be part of a sample, so only the next phase ends this one.
      if (title || !source.unclosed) while ((open.at(-1)?.level ?? 0) >= line.level) open.pop();
      if (title) open.push({ phase: declare(phases, title, 'heading', line.line, report), level: line.level });
      if (!title && resemblesPhase(line.text)) nearMiss = line;
      else if (nearMiss && (title || line.level <= nearMiss.level)) nearMiss = null;
    } else if (current) {
      addToPhase(current, line, report);
    } else if (nearMiss && line.kind === 'item' && line.box !== null) {
      const cause = `${quote(nearMiss.text)} is not read as a phase, so its tasks are not counted`;
      report?.('unreadable-phase', nearMiss.line, `${cause}; ${FORM}, in a heading of level 2 to 4`);
      nearMiss = null;
    }
  }
  return [...phases.values()];
}

function listedPhases(lines: Line[], style: 'bullet' | 'line', report: Report): DeclaredPhase[] {
  const phases: Phases = new Map();
  for (const line of lines) {
    if ((line.kind !== 'item' && (line.kind !== 'text' || style === 'bullet')) || line.indent > 3) continue;
    const title = readPhaseTitle(line.text);
    const hasBox = line.kind === 'item' && line.box !== null;
    if (title) {
      const phase = declare(phases, title, style, line.line, report);
      if (hasBox || style === 'bullet') phase.tasks++;
      if (hasBox && isTicked(line)) phase.ticked++;
    } else if (line.kind === 'item' && line.indent === 0 && resemblesPhase(line.text)) {
      report('unreadable-phase', line.line, `${quote(line.text)} is not read as a phase; ${FORM}`);
    } else if (hasBox && line.indent === 0 && !isTicked(line) && phases.size > 0) {
      report('stray-task', line.line, `task ${quote(line.text)} belongs to no phase and is not counted; ${FORM}`);
    }
  }
  return [...phases.values()];
}

/** The phases of a `SPEC.md` with no phase headings: the bullets of `## Tasks`, else the lines under `## Phases`. */
export function specListPhases(source: ScannedDocument, report: Report): DeclaredPhase[] {
  const document = revealed(source);
  const bullets = listedPhases(linesUnder(document, levelTwo('tasks')), 'bullet', report);
  if (bullets.length > 0) return bullets;
  return listedPhases(
    linesUnder(document, ({ level, name }) => level > 1 && name === 'phases'),
    'line',
    report,
  );
}
