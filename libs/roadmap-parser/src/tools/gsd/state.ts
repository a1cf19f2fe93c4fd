import { frontMatterOf, linesOf } from '../source.js';
import { readFields, textOf } from '../yaml.js';
import { comparePhases, phaseNumber } from './phase-number.js';

/** What the front matter of `STATE.md` says. */
export interface GsdState {
  milestoneName: string | null;
  /** When GSD last wrote the file, as written. */
  lastUpdated: string | null;
  /** Whether it calls a phase of the current milestone complete, which proves nothing. */
  callsComplete(phase: string): boolean;
}

const KEYS = ['milestone_name', 'last_updated', 'status', 'current_phase'];

export function parseGsdState(text: string): GsdState {
  const head = frontMatterOf(linesOf(text)) ?? [];
  const fields = readFields(head, KEYS, '', []) ?? {};
  const status = textOf(fields['status']) ?? '';
  const current = textOf(fields['current_phase']);
  const counted = (key: string) =>
    head
      .find((line) => line.trimStart().startsWith(`${key}:`))
      ?.split(':')[1]
      ?.trim();
  const total = counted('total_phases');
  // A bare `complete` is also written when only the current phase is.
  const isOver = /milestone/i.test(status) || (Number(total) > 0 && total === counted('completed_phases'));
  return {
    milestoneName: textOf(fields['milestone_name']),
    lastUpdated: textOf(fields['last_updated']),
    callsComplete: (phase) =>
      /^(?:(?:\S+ )?milestone[ _])?(?:completed?|shipped)$/i.test(status) &&
      (isOver || (current !== null && comparePhases(phase, phaseNumber(current)) <= 0)),
  };
}
