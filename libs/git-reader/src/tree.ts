import { MODE, type TreeEntry } from './object-format.js';

/** Early versions of git stored other permission bits, which it now ignores. */
function canonicalMode(mode: number): number {
  const kind = mode & 0o170000;
  if (kind !== 0o100000) return kind;
  return mode & 0o100 ? MODE.executable : MODE.file;
}

type Entries = Map<string, TreeEntry>;

const SPACE = 32;
const LOOKUPS_BEFORE_DECODING = 32;

/** A tree object: a run of `<octal mode> <name>\0<binary id>`. An entry is known here by the offset where it starts. */
export class Tree {
  readonly #idBytes: number;
  #entries: Entries | undefined;
  #lookups = 0;

  constructor(
    id: string,
    private readonly bytes: Buffer,
  ) {
    this.#idBytes = id.length / 2;
  }

  get entries(): Entries {
    return (this.#entries ??= this.#decode(0, this.bytes.length));
  }

  /** Most trees of old commits are asked for a name or two, which is far cheaper than decoding every entry. */
  get(name: string): TreeEntry | undefined {
    if (this.#entries || ++this.#lookups > LOOKUPS_BEFORE_DECODING) return this.entries.get(name);
    const wanted = Buffer.from(`${name}\0`);
    for (let start = 0; start < this.bytes.length; start = this.#next(start)) {
      const from = this.#nameStart(start);
      let matched = 0;
      while (matched < wanted.length && wanted[matched] === this.bytes[from + matched]) matched++;
      if (matched === wanted.length) return this.#entry(start);
    }
    return undefined;
  }

  /** The entries of two trees, less those that both begin and end with. Most commits leave one on each side. */
  withoutCommonEnds(other: Tree): [Entries, Entries] {
    const [ours, theirs] = [this.bytes, other.bytes];
    const shorter = Math.min(ours.length, theirs.length);
    let head = 0;
    while (head < shorter && ours[head] === theirs[head]) head++;
    let tail = 0;
    while (tail < shorter - head && ours[ours.length - 1 - tail] === theirs[theirs.length - 1 - tail]) tail++;

    let start = 0;
    for (let next; start < head && (next = this.#next(start)) <= head;) start = next;
    // The common tail may begin inside an entry, so go on until both trees are between entries at the same point of it.
    let [ourEnd, theirEnd] = [start, start];
    for (;;) {
      const [ourRest, theirRest] = [ours.length - ourEnd, theirs.length - theirEnd];
      if (Math.max(ourRest, theirRest) <= (ourRest === theirRest ? tail : 0)) break;
      if (ourRest > theirRest) ourEnd = this.#next(ourEnd);
      else theirEnd = other.#next(theirEnd);
    }
    return [this.#decode(start, ourEnd), other.#decode(start, theirEnd)];
  }

  #nameStart(start: number): number {
    return start + (this.bytes[start + 5] === SPACE ? 6 : 7);
  }

  #nameEnd(start: number): number {
    let end = start + 6;
    while (this.bytes[end]) end++;
    return end;
  }

  #next(start: number): number {
    return this.#nameEnd(start) + 1 + this.#idBytes;
  }

  #entry(start: number): TreeEntry {
    const end = this.#next(start);
    const mode = canonicalMode(parseInt(this.bytes.toString('latin1', start, start + 6), 8));
    return { mode, id: this.bytes.toString('hex', end - this.#idBytes, end) };
  }

  #decode(from: number, to: number): Entries {
    const entries: Entries = new Map();
    for (let start = from; start < to; start = this.#next(start)) {
      entries.set(this.bytes.toString('utf8', this.#nameStart(start), this.#nameEnd(start)), this.#entry(start));
    }
    return entries;
  }
}
