import type { Envelope } from '@workflow-status/envelope-schema';
import { OptionError } from '../../options/options.js';
import { toJson } from '../text/terminal.js';

/** This much can be printed, and read back as a hint, within a heap of 512 MiB. */
const MAX_CHARACTERS = 64_000_000;

/** Close to the length of the value as indented JSON, without the memory that the text would take. */
function lengthOf(value: unknown, indent: number): number {
  if (typeof value !== 'object' || value === null) return String(value).length + 2;
  let length = indent + 3;
  if (Array.isArray(value)) for (const item of value) length += indent + 4 + lengthOf(item, indent + 2);
  else for (const [key, item] of Object.entries(value)) length += indent + key.length + 8 + lengthOf(item, indent + 2);
  return length;
}

/** @throws OptionError when it is over the limit. */
export function envelopeJson(envelope: Envelope, indent: 0 | 2): string {
  const length = lengthOf(envelope, 0);
  if (length <= MAX_CHARACTERS) return toJson(envelope, indent);
  const millions = (characters: number) => `${Math.ceil(characters / 1e6)} million`;
  throw new OptionError(
    `the envelope would take about ${millions(length)} characters, over the limit of ${millions(MAX_CHARACTERS)}: ask for next or --summary, which have no such limit`,
  );
}
