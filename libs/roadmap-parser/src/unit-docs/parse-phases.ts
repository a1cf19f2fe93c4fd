import { reporter, type Diagnostic } from '../diagnostics.js';
import { isGarbled, scan, type ScannedDocument } from '../markdown/scan.js';
import { headingPhases, reportStrayTasks, specListPhases, type DeclaredPhase } from './declared-phases.js';
import { lastReviewed, logRecords, progressRecords } from './phase-records.js';

/** A file's text, or its scan (such as `Spec.document`), whose own diagnostics are then not repeated. */
export type DocumentSource = { file: string; text: string } | ScannedDocument;

/** A unit's `SPEC.md`, `TASKS.md`, `PLAN.md` and `progress.md`; null or absent for a file that it lacks. */
export interface PhaseSources {
  spec?: DocumentSource | null;
  tasks?: DocumentSource | null;
  plan?: DocumentSource | null;
  progress?: DocumentSource | null;
}

/** One phase of a unit. Its `id` is like `P2`. A bullet is one task, which a log line ticks as a box does. */
export interface Phase extends DeclaredPhase {
  /** A progress entry or a log line says that it is done. That does not close a heading with open boxes. */
  logged: boolean;
  /** The commit that the log line names. */
  loggedSha: string | null;
  closed: boolean;
}

/** How far a unit has come. */
export interface PhaseLedger {
  phases: Phase[];
  /** The file in which the phases were found. */
  file: string | null;
  /** The first open phase, or the last when all are closed. */
  current: Phase | null;
  firstOpen: Phase | null;
  /** The number of closed phases. */
  completed: number;
  /** The commit on the `Last reviewed:` line of `progress.md`. */
  lastReviewed: string | null;
  /** There is content that could not be read and may be open work, so the unit is not known to be finished. */
  unreadable?: boolean;
  diagnostics: Diagnostic[];
}

const UNREAD = new Set(['unreadable-phase', 'stray-task', 'unclear-box']);

interface Declared {
  phases: DeclaredPhase[];
  file: string | null;
}

function findPhases(tasks: ScannedDocument | null, spec: ScannedDocument | null, diagnostics: Diagnostic[]): Declared {
  if (tasks) {
    const report = reporter(tasks.file, diagnostics);
    const phases = headingPhases(tasks, report);
    reportStrayTasks(tasks, phases.length > 0, report);
    if (phases.length > 0) return { phases, file: tasks.file };
  }
  if (!spec) return { phases: [], file: null };
  const report = reporter(spec.file, diagnostics);
  const headed = headingPhases(spec, report);
  const phases = headed.length > 0 ? headed : specListPhases(spec, report);
  return { phases, file: phases.length > 0 ? spec.file : null };
}

function toPhase(declared: DeclaredPhase, layer: string | null, loggedSha: string | null | undefined): Phase {
  const { id, title, style, tasks, line } = declared;
  const logged = loggedSha !== undefined;
  const ticked = style === 'bullet' && logged ? Math.max(declared.ticked, 1) : declared.ticked;
  const closed = tasks > 0 ? ticked === tasks : logged;
  return { id, title, style, layer, tasks, ticked, logged, loggedSha: loggedSha ?? null, closed, line };
}

/** Finds a unit's phases, in `TASKS.md` or else in `SPEC.md`, and which of them are closed. */
export function parsePhases(sources: PhaseSources): PhaseLedger {
  const diagnostics: Diagnostic[] = [];
  const read = (source?: DocumentSource | null) => {
    if (!source || 'lines' in source) return source ?? null;
    const document = scan(source.text, source.file);
    for (const diagnostic of document.diagnostics) diagnostics.push(diagnostic);
    return document;
  };
  const spec = read(sources.spec);
  const tasks = read(sources.tasks);
  const plan = read(sources.plan);
  const progress = read(sources.progress);
  const declared = findPhases(tasks, spec, diagnostics);

  const layers = new Map<string, string>();
  for (const document of [plan, spec]) {
    if (!document || document.file === declared.file) continue;
    for (const { id, layer } of headingPhases(document)) if (layer !== null) layers.set(id, layer);
  }
  const records = new Map<string, string | null>();
  for (const { id, sha } of [...(progress ? progressRecords(progress) : []), ...(spec ? logRecords(spec) : [])]) {
    records.set(id, sha ?? records.get(id) ?? null);
  }

  const phases = declared.phases.map((phase) =>
    toPhase(phase, phase.layer ?? layers.get(phase.id) ?? null, records.get(phase.id)),
  );
  const firstOpen = phases.find(({ closed }) => !closed) ?? null;
  return {
    phases,
    file: declared.file,
    current: firstOpen ?? phases.at(-1) ?? null,
    firstOpen,
    completed: phases.filter(({ closed }) => closed).length,
    lastReviewed: progress && lastReviewed(progress),
    unreadable:
      diagnostics.some(({ code }) => UNREAD.has(code)) || [spec, tasks].some((read) => read && isGarbled(read)),
    diagnostics,
  };
}
