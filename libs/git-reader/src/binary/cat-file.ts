import type { RawObject } from '../backend.js';
import { codeOf } from '../errors.js';
import type { RunOptions } from './run.js';
import { Session, type Progress } from './session.js';

type Found = RawObject & { id: string };

const LINE_FEED = 10;
const HEADER = /^([0-9a-f]+) (\w+) (\d+)$/;

/** Above the threshold git streams a blob, so it is stopped before it has loaded one that is too large. */
export const catFileSession = (options: RunOptions): Session =>
  new Session(['-c', 'core.bigFileThreshold=1m', 'cat-file', '--batch'], options);

export function catFile(session: Session, name: string, maxBytes: number): Promise<Found | null> {
  if (name.includes('\n')) return Promise.resolve(null);
  return new Promise((resolve, reject) => {
    let header = '';
    let found: Found | undefined;
    // The content, and the line feed after it.
    let body = Buffer.alloc(0);
    let filled = 0;

    function feed(chunk: Buffer, offset: number): Progress {
      if (!found) {
        const end = chunk.indexOf(LINE_FEED, offset);
        header += chunk.toString('latin1', offset, end < 0 ? chunk.length : end);
        if (end < 0) return 'more';
        offset = end + 1;
        const [, id, type, size] = HEADER.exec(header) ?? [];
        if (id === undefined || type === undefined) {
          resolve(null);
          return offset;
        }
        found = { id, type, size: Number(size), bytes: null };
        if (found.size > maxBytes) {
          resolve(found);
          return 'abandon';
        }
        body = Buffer.allocUnsafe(found.size + 1);
      }
      const copied = chunk.copy(body, filled, offset);
      filled += copied;
      if (filled < body.length) return 'more';
      found.bytes = body.subarray(0, -1);
      resolve(found);
      return offset + copied;
    }

    session.send({
      input: `${name}\n`,
      feed,
      // In a partial clone git dies over an object that it may not fetch, where otherwise it would answer "missing".
      fail: (error) => (codeOf(error) === 'missing-object' ? resolve(null) : reject(error)),
    });
  });
}
