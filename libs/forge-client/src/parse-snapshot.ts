import { normalizeSnapshot } from './normalize.js';
import type { SnapshotFile } from './snapshot-file.js';
import { repeatedNumbers, valueProblems } from './snapshot-problems.js';
import type { ForgeSnapshot } from './snapshot.js';

/** A snapshot, or every problem of the text, each starting with the path of its key. */
export type ParsedSnapshot = { ok: true; snapshot: ForgeSnapshot } | { ok: false; problems: string[] };

const ENUM_KEYS = ['state', 'ci', 'review', 'mergeState', 'stateReason'];

// The `gh` CLI prints `OPEN` and `NOT_PLANNED`.
function lowerCaseEnums(key: string, value: unknown): unknown {
  return ENUM_KEYS.includes(key) && typeof value === 'string' ? value.toLowerCase().replaceAll('_', '-') : value;
}

/** Reads the text of a snapshot file. An unknown key is a problem, since a misspelt one would read as "unknown". */
export function parseSnapshot(text: string): ParsedSnapshot {
  let data: unknown;
  try {
    data = JSON.parse(text.replace(/^\uFEFF/, ''), lowerCaseEnums);
  } catch (error) {
    // The engine's own words differ between Node versions and quote the file.
    const position = /at position (\d+)/.exec(String(error))?.[1];
    const line = position === undefined ? '' : ` (line ${text.slice(0, Number(position)).split('\n').length})`;
    return { ok: false, problems: [`the text is not JSON${line}`] };
  }
  const problems = valueProblems(data);
  if (problems.length > 0) return { ok: false, problems };
  const file = data as SnapshotFile;
  const repeated = repeatedNumbers(file);
  return repeated.length > 0 ? { ok: false, problems: repeated } : { ok: true, snapshot: normalizeSnapshot(file) };
}
