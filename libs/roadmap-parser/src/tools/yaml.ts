import { FAILSAFE_SCHEMA, load, YAMLException } from 'js-yaml';
import { reporter, type Diagnostic } from '../diagnostics.js';
import { sanitize } from '../text.js';
import { unreadableFile } from './source.js';

/** Top-level values by lower-case key. Every scalar is a string, so that `1.10` and `007` stay as they were typed. */
export type Fields = Partial<Record<string, unknown>>;

export const isMapping = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const KEY = /^[A-Za-z_][\w-]*(?=:(?:\s|$))/;
const CONTINUATION = /^(?:[\s#\]}-]|$)/;

/** The lines, with every entry but those of `keys` blanked. Line numbers stay as they were. */
function only(keys: readonly string[], lines: readonly string[]): string[] {
  let wanted = true;
  return lines.map((line) => {
    if (CONTINUATION.test(line)) return wanted ? line : '';
    const key = KEY.exec(line)?.[0].toLowerCase();
    wanted = key === undefined || keys.includes(key);
    if (key === undefined) return line;
    return wanted ? key + line.slice(key.length) : '';
  });
}

/**
 * The values of `keys` in a YAML mapping, or null and a diagnostic. The other entries are not parsed: they are most of
 * the text, and agents often leave invalid YAML in them.
 */
export function readFields(
  lines: readonly string[],
  keys: readonly string[],
  file: string,
  diagnostics: Diagnostic[],
): Fields | null {
  try {
    const value = load(only(keys, lines).join('\n'), { schema: FAILSAFE_SCHEMA }) ?? {};
    if (isMapping(value)) return value;
    diagnostics.push(unreadableFile(file, null, "this YAML is not a mapping; write one 'key: value' to a line"));
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    // Some errors, such as a second document, have no position.
    const line = error.mark ? Math.min(error.mark.line + 1, lines.length) : null;
    diagnostics.push(unreadableFile(file, line, `this is not valid YAML: ${sanitize(error.reason)}`));
  }
  return null;
}

/** A scalar's text. Null for an empty one, a list or a mapping. */
export function textOf(value: unknown): string | null {
  const text = typeof value === 'string' ? value.trim() : '';
  return /^(?:~|null|)$/i.test(text) ? null : text;
}

/** The texts of a list, or of one scalar with commas. Null when the value is anything else. */
export function listOf(value: unknown): string[] | null {
  const items: unknown[] = Array.isArray(value) ? value : typeof value === 'string' ? value.split(',') : [value];
  if (items.some((item) => typeof item === 'object' && item !== null)) return null;
  return items.flatMap((item) => textOf(item) ?? []);
}

/** The line of a top-level key. */
export function lineOfKey(lines: readonly string[], key: string): number | null {
  return lines.findIndex((line) => KEY.exec(line)?.[0].toLowerCase() === key) + 1 || null;
}

/** The ids under `key`. A value that is no list of ids is reported, since it must not pass for "none". */
export function readDependencies(
  fields: Fields,
  key: string,
  { lines, file }: { lines: readonly string[]; file: string },
  diagnostics: Diagnostic[],
): string[] {
  const ids = listOf(fields[key]);
  if (ids) return ids.filter((id) => id.toLowerCase() !== 'none');
  const message = `'${key}' is not a list of ids; write it as ${key}: [first, second]`;
  reporter(file, diagnostics)('unreadable-dependency', lineOfKey(lines, key), message);
  return [];
}
