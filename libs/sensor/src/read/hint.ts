import { parseHint } from '@workflow-status/crash-recovery';
import { readRegularFile } from '@workflow-status/git-reader';
import type { HintFacts } from '../model/facts.js';
import type { Settings } from '../options/settings.js';

/** More than the largest envelope that is printed. */
const MAX_HINT_BYTES = 256 * 1024 * 1024;

const unavailable = (cause: string, problem: string): HintFacts => ({
  degradation: { source: 'hint', code: `unavailable-hint-${cause}`, detail: `--last-envelope was ignored: ${problem}` },
});

const TOO_LARGE = 'it is over the limit of 256 MiB; pass only its state and next';

function fromText(text: string): HintFacts {
  const parsed = parseHint(text);
  return parsed.ok ? { hint: parsed.hint } : unavailable('invalid-json', parsed.problem);
}

export function readHint(source: Settings['hint']): HintFacts | null {
  if (source === null) return null;
  if ('json' in source) return fromText(source.json);
  const read = readRegularFile(source.file, MAX_HINT_BYTES);
  if (read.kind === 'file') return fromText(read.bytes.toString());
  if (read.kind === 'absent') return unavailable('missing-path', 'there is no such file');
  return read.reason === 'too-large' ? unavailable('too-large', TOO_LARGE) : unavailable('unreadable', read.detail);
}
