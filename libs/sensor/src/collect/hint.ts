import { parseHint } from '@workflow-status/crash-recovery';
import { readRegularFile } from '@workflow-status/git-reader';
import type { Facts } from '../facts.js';
import { MAX_HINT_BYTES } from '../layout.js';
import type { Settings } from '../settings.js';

const unavailable = (cause: string, problem: string): Facts['hint'] => ({
  degradation: { source: 'hint', code: `unavailable-hint-${cause}`, detail: `--last-envelope was ignored: ${problem}` },
});

const TOO_LARGE = 'it is over the limit of 1 MiB; save it with --compact, or pass only its state and next';

function fromText(text: string): Facts['hint'] {
  if (Buffer.byteLength(text) > MAX_HINT_BYTES) return unavailable('too-large', TOO_LARGE);
  const parsed = parseHint(text);
  return parsed.ok ? { hint: parsed.hint } : unavailable('invalid-json', parsed.problem);
}

export function readHint(source: Settings['hint']): Facts['hint'] {
  if (source === null) return null;
  if ('json' in source) return fromText(source.json);
  const read = readRegularFile(source.file, MAX_HINT_BYTES);
  if (read.kind === 'file') return fromText(read.bytes.toString());
  if (read.kind === 'absent') return unavailable('missing-path', 'there is no such file');
  return read.reason === 'too-large' ? unavailable('too-large', TOO_LARGE) : unavailable('unreadable', read.detail);
}
