import type { Diagnostic } from '@workflow-status/envelope-schema';
import type { UnitRef } from './unit-facts.js';
import type { Source } from './unit.js';

/** Problems that show only across files. Those inside one document come from roadmap-parser. */
export const SEVERITIES = {
  'document-unreadable': 'error',
  'document-outside-repository': 'warning',
  'document-empty': 'warning',
  'document-name-case': 'warning',
  'roadmap-unusable': 'error',
  'dependency-cycle': 'error',
  'unknown-dependency': 'error',
  'unconfirmed-dependency': 'warning',
  'duplicate-id': 'error',
  'merged-before-dependency': 'error',
  'finished-early': 'warning',
  'folder-missing': 'warning',
  'folder-without-row': 'warning',
  'unknown-project': 'warning',
  'dual-carrier': 'warning',
  'nested-unit': 'warning',
  'unknown-schema': 'warning',
  'refused-delta': 'error',
  'unread-task': 'warning',
  'unreadable-file': 'error',
  'unread-workstream': 'warning',
  'unverified-phase': 'warning',
  'stray-status-file': 'warning',
  'unreadable-status-file': 'error',
} as const;

export function diagnostic(
  code: keyof typeof SEVERITIES,
  file: string,
  line: number | null,
  message: string,
): Diagnostic {
  return { code, severity: SEVERITIES[code], file, line, message };
}

/** These report work that a reader would see in the plan, and that gave no unit. */
const ABOUT_UNREAD_WORK = new Set(['unread-work', 'unread-task', 'unread-workstream', 'nested-unit']);

export const meansUnreadWork = ({ code }: Diagnostic): boolean => ABOUT_UNREAD_WORK.has(code);

/** These are about text that was understood: it is wrong, or untidy. */
const ABOUT_MEANING = new Set([
  'roadmap-unusable',
  'dependency-cycle',
  'unknown-dependency',
  'unconfirmed-dependency',
  'duplicate-id',
  'duplicate-number',
  'merged-before-dependency',
  'finished-early',
  'folder-missing',
  'no-dependency-column',
  'open-subtask',
  'refused-delta',
  'unverified-phase',
]);

/** Whether a diagnostic reports text that was passed over or only guessed at. A new code does until it is listed above. */
export const meansUnreadText = ({ code }: Diagnostic): boolean => !ABOUT_MEANING.has(code);

const CYCLE_STEPS_SHOWN = 20;

/** @param ids One way round the cycle, with the first id at both ends. */
export function cycleMessage(ids: readonly string[]): string {
  const shown = ids.length > CYCLE_STEPS_SHOWN ? [...ids.slice(0, CYCLE_STEPS_SHOWN - 1), '…', ids[0]] : ids;
  return `dependency cycle ${shown.join(' → ')}: remove one of these dependencies`;
}

/** A diagnostic, and the branch whose copy of the file has it; null for the checkout. */
export interface Found {
  branch: string | null;
  item: Diagnostic;
  /** The unit that it is about, when it was found for one. */
  unit?: UnitRef;
  /** The same for diagnostics that report one fault from several places, such as each row of a cycle. */
  fault?: string;
}

/** Where one copy of something is written. The branch is null for the checkout. */
export interface Origin extends Source {
  branch: string | null;
}

export const position = ({ file, line }: Pick<Diagnostic, 'file' | 'line'>): string =>
  line === null ? file : `${file}:${line}`;

/** `docs/features/ROADMAP.md:7`, with the branch when that copy is not the checkout's. */
export const cite = (origin: Origin): string =>
  `${position(origin)}${origin.branch === null ? '' : ` on ${origin.branch}`}`;
