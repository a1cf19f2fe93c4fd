import { readTask, type Task } from '../cells/box.js';
import type { Report } from '../diagnostics.js';
import type { Heading, Line } from '../markdown/line.js';
import type { ScannedDocument } from '../markdown/scan.js';
import { levelTwo, linesUnder, revealed } from '../markdown/sections.js';
import { plain, quote, sanitize } from '../text.js';
import { readPhaseTitle, resembledPhase, type PhaseTitle } from './phase-title.js';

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

function count(phase: DeclaredPhase, task: Task, line: number, report?: Report): void {
  phase.tasks++;
  if (task.state === 'ticked') phase.ticked++;
  if (task.state !== 'unclear') return;
  report?.(
    'unclear-box',
    line,
    `${quote(`[${task.mark}]`)} is taken for an open box; write [ ] or [x], or drop the brackets`,
  );
}

/** Phases written as headings, with the boxes under each. */
export function headingPhases(source: ScannedDocument, report?: Report): DeclaredPhase[] {
  const phases: Phases = new Map();
  // The phases whose sections hold the current line, outermost first.
  const open: { phase: DeclaredPhase; level: number }[] = [];
  let nearMiss: { heading: Heading; title: PhaseTitle } | null = null;
  for (const line of revealed(source).lines) {
    if (line.kind === 'heading') {
      const title = line.level >= 2 && line.level <= 4 ? readPhaseTitle(line.text) : null;
      // After an unclosed fence another heading may be part of a sample, so only the next phase ends this one.
      if (title || !source.unclosed) while ((open.at(-1)?.level ?? 0) >= line.level) open.pop();
      if (title) {
        const phase = declare(phases, title, 'heading', line.line, title.isPart ? undefined : report);
        open.push({ phase, level: line.level });
      }
      const resembled = title ? null : resembledPhase(line.text);
      if (resembled) nearMiss = { heading: line, title: resembled };
      else if (nearMiss && (title || line.level <= nearMiss.heading.level)) nearMiss = null;
      continue;
    }
    const task = open.length > 0 || nearMiss ? readTask(line) : null;
    if (task && nearMiss && open.length === 0) {
      // Its tasks must not be passed over, so it counts as the phase that it resembles.
      const { heading, title } = nearMiss;
      const cause = `${quote(heading.text)} is not written as a phase, and is taken for ${title.id}`;
      report?.('unreadable-phase', heading.line, `${cause}; ${FORM}, in a heading of level 2 to 4`);
      open.push({ phase: declare(phases, title, 'heading', heading.line), level: heading.level });
      nearMiss = null;
    }
    const phase = open.at(-1)?.phase;
    if (phase && task) count(phase, task, line.line, report);
    else if (phase && (line.kind === 'item' || line.kind === 'text')) phase.layer ??= readLayer(line.text);
  }
  return [...phases.values()];
}

/** Reports the open tasks of a `TASKS.md` that no phase counts, unless they are a checklist beside its phases. */
export function reportStrayTasks(source: ScannedDocument, hasPhases: boolean, report: Report): void {
  // `## Step 2` and `## 3. Deploy` are meant as phases; `## Before merging` is not.
  const isNumbered = ({ level, name }: Heading) => level > 1 && /^(?:[^\s\d]+ ?)?\d{1,3}(?![\w-])/.test(name);
  const isPhase = ({ text }: Heading) => resembledPhase(text) !== null;
  if (hasPhases && !source.headings.some((heading) => isNumbered(heading) && !isPhase(heading))) return;
  const counted = new Set(hasPhases ? linesUnder(source, isPhase) : []);
  const stray = (hasPhases ? linesUnder(source, isNumbered) : source.lines).find(
    (line) => !counted.has(line) && (readTask(line)?.state ?? 'ticked') !== 'ticked',
  );
  if (!stray) return;
  report(
    'stray-task',
    stray.line,
    "the tasks from here on are not counted; put them under headings like '## P1 — Title'",
  );
}

function listedPhases(lines: Line[], style: 'bullet' | 'line', report: Report): DeclaredPhase[] {
  const phases: Phases = new Map();
  for (const line of lines) {
    if ((line.kind !== 'item' && line.kind !== 'text') || line.indent > 3) continue;
    const task = readTask(line);
    if (line.kind === 'text' && style === 'bullet' && !task) continue;
    const text = task?.text ?? line.text;
    const title = readPhaseTitle(text);
    if (title) {
      const phase = declare(phases, title, style, line.line, title.isPart ? undefined : report);
      if (task) count(phase, task, line.line, report);
      else if (style === 'bullet') phase.tasks++;
    } else if (line.kind === 'item' && line.indent === 0 && resembledPhase(text)) {
      report('unreadable-phase', line.line, `${quote(text)} is not read as a phase; ${FORM}`);
    } else if (task && line.indent === 0 && task.state !== 'ticked' && phases.size > 0) {
      report('stray-task', line.line, `task ${quote(text)} belongs to no phase and is not counted; ${FORM}`);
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
