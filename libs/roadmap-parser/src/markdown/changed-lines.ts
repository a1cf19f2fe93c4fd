import { mapLines } from './scan.js';

/** One line of a copy that reads otherwise than in the original. */
export interface ChangedLine {
  number: number;
  source: string;
}

const CHUNK = 1024;

/** How far two texts agree, from an offset in each. Comparing chunks is far quicker than comparing characters. */
function sharedLength(a: string, fromA: number, b: string, fromB: number): number {
  const most = Math.min(a.length - fromA, b.length - fromB);
  const chunkOf = (text: string, from: number) => text.slice(from, from + CHUNK);
  let length = 0;
  while (length + CHUNK <= most && chunkOf(a, fromA + length) === chunkOf(b, fromB + length)) length += CHUNK;
  while (length < most && a[fromA + length] === b[fromB + length]) length++;
  return length;
}

function lineEnd(text: string, from: number): number {
  let end = from;
  while (end < text.length && text[end] !== '\n' && text[end] !== '\r') end++;
  return end;
}

/** A function from a copy to the lines that were edited in it. It gives null past `limit`, as when lines have moved. */
export function createLineComparer(original: string, limit: number): (copy: string) => ChangedLine[] | null {
  const byEnd = new Map<number, { number: number; length: number }>();
  mapLines(original, (source, number, start) => {
    byEnd.set(start + source.length, { number, length: source.length });
    return '';
  });

  return (copy) => {
    const changed: ChangedLine[] = [];
    let [here, there] = [0, 0];
    while (changed.length <= limit) {
      const shared = sharedLength(original, here, copy, there);
      const [differs, differsInCopy] = [here + shared, there + shared];
      if (differs === original.length && differsInCopy === copy.length) return changed;
      [here, there] = [lineEnd(original, differs), lineEnd(copy, differsInCopy)];
      const line = byEnd.get(here);
      if (!line || line.number === changed.at(-1)?.number) return null;
      const column = line.length - (here - differs);
      changed.push({ number: line.number, source: copy.slice(differsInCopy - column, there) });
    }
    return null;
  };
}
