import { cleanCell } from '../cells/clean.js';
import { fromFirstWord, sanitize } from '../text.js';

export interface PhaseTitle {
  id: string;
  title: string;
}

export const phaseId = (digits: string | number) => `P${Number(digits)}`;

// `P1-P3` and `P1–3` are ranges, not phase 1 with a title.
const TITLE = /^(?:P|Phase ?)(\d{1,9})((?:\.\d{1,9}){1,3}|[a-h])?(?![–-]P?\d)(?: ?[—–:·-](.*)|\.(?: (.*))?)?$/is;

const visible = (text: string) => fromFirstWord(cleanCell(text.replaceAll('~~', '')));

/** Reads `P1 — Storage` or `Phase 1: Storage`. `P1.1` and `P1b` are parts of P1. */
export function readPhaseTitle(text: string): (PhaseTitle & { isPart: boolean }) | null {
  if (!/[\d０-９]/.test(text)) return null;
  const [, digits, part, afterDash, afterDot] = TITLE.exec(visible(text)) ?? [];
  if (digits === undefined) return null;
  const title = sanitize((afterDash ?? afterDot ?? '').replace(/^-+/, ''));
  return { id: phaseId(digits), title, isPart: part !== undefined };
}

/** The phase that a text starts like, as `Phase 3 Cleanup` does. */
export function resembledPhase(text: string): PhaseTitle | null {
  const [, digits, title = ''] = /^(?:P|Phase)[ -]?(\d{1,9})(?!\d|P\b)(.*)$/is.exec(visible(text)) ?? [];
  return digits === undefined ? null : { id: phaseId(digits), title: sanitize(title) };
}
