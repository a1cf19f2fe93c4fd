import { fromFirstWord, plain, sanitize } from '../text.js';

export interface PhaseTitle {
  id: string;
  title: string;
}

export const phaseId = (digits: string | number) => `P${Number(digits)}`;

// `P1-P3` and `P1–3` are ranges, not phase 1 with a title.
const TITLE = /^(?:P|Phase )(\d{1,9})(?![–-]P?\d)_{0,2}(?: ?[—–:-](.*))?$/is;

/** Reads `P1 — Storage` or `Phase 1: Storage`. */
export function readPhaseTitle(text: string): PhaseTitle | null {
  const match = TITLE.exec(fromFirstWord(plain(text)));
  return match && { id: phaseId(match[1] ?? ''), title: sanitize(match[2]?.replace(/^-+/, '') ?? '') };
}

/** Whether the text starts like a phase, as `P2b — Extra` and `Phase 3 Cleanup` do. */
export function resemblesPhase(text: string): boolean {
  return /^(?:P|Phase) ?\d/i.test(fromFirstWord(plain(text)));
}
