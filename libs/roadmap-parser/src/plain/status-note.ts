import { readStatus, type StatusReading, type StatusWords } from '../cells/status.js';
import { sanitize } from '../text.js';
import { isInReview, plainLexicon } from './plain-row.js';

/** A status with an optional note, such as `blocked: need the API key`. */
export interface StatusNote extends StatusReading {
  inReview: boolean;
  /** What follows the status, sanitized. */
  note: string | null;
}

/** Reads the first line of a text that is not blank, as a plain roadmap's Status cell is read. */
export function readStatusNote(text: string, statuses?: StatusWords): StatusNote {
  const line = (/\S[^\r\n]*/.exec(text)?.[0] ?? '').replace(/^(?:#+ )?(?:status ?: ?)?/i, '').trim();
  const lexicon = plainLexicon(statuses);
  const reading = readStatus(line, 'feature', lexicon);
  const [, afterMark, inBrackets, reason] =
    /(?:[:,;]| [—–·-]) ?(.+)| \((.+)\)$| ((?:by|on|for|until) .+)/.exec(line.slice(0, 500)) ?? [];
  return { ...reading, inReview: isInReview(reading), note: sanitize(afterMark ?? inBrackets ?? reason ?? '') || null };
}
