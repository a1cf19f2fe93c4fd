import { withoutLeadingZeros } from '../../text.js';

/** How a phase is numbered: `3`, `03`, `3.1` or `3A`. */
export const NUMBER = String.raw`\d+[A-Z]?(?:\.\d+)*`;

/** A number that may have its milestone in front, as `2-01` has. The zero tells it from a range, and from a slug. */
export const PREFIXED_NUMBER = String.raw`\d+(?:-0\d(?!\d))?[A-Z]?(?:\.\d+)*`;

/** What all spellings of one number share: `03.01` gives `3.1`, `3a` gives `3A`, and `02-01` gives `2-01`. */
export function phaseNumber(written: string): string {
  return withoutLeadingZeros(written)
    .replace(/(?<=\d-)\d(?!\d)/, '0$&')
    .toUpperCase();
}

export function comparePhases(a: string, b: string): number {
  const padded = (number: string) => number.replace(/\d+/g, (digits) => digits.padStart(9, '0'));
  return Number(padded(a) > padded(b)) - Number(padded(a) < padded(b));
}

const FOLDER = new RegExp(`^(?:[A-Z][A-Z\\d_]*(?:\\.\\d+)?-)?(${PREFIXED_NUMBER})(?:-|$)`, 'i');

/** The phase that a folder such as `03.1-hotfix` holds. A project's code may come first, as in `APP-03-…` or `APP.02-03-…`. */
export function phaseOfFolder(name: string): string | null {
  const written = FOLDER.exec(name)?.[1];
  return written === undefined ? null : phaseNumber(written);
}
