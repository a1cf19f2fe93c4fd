import type { GraphCommit } from './backend.js';
import type { Commit } from './types.js';

export const MODE = { folder: 0o040000, file: 0o100644, executable: 0o100755, link: 0o120000, submodule: 0o160000 };

export interface TreeEntry {
  mode: number;
  id: string;
}

export type StoredCommit = Commit & GraphCommit;

export const isObjectId = (text: string): boolean => /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/.test(text);

export const isFile = (mode: number): boolean => mode === MODE.file || mode === MODE.executable;

/** Git knows the empty tree without storing it. `like` is any id of the same repository. */
export function emptyTree(like: string): string {
  return like.length === 40
    ? '4b825dc642cb6eb9a060e54bf8d69288fbee4904'
    : '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321';
}

/** The last second that has a four-digit year in every time zone. */
const LAST_SECOND = 253_401_900_000;

/** The time on an `author` or `committer` line. Like git, this takes a broken one for the epoch. */
function signatureTime(line = ''): { seconds: number; iso: string } {
  const [, digits = '0', sign = '+', hours = '00', minutes = '00'] =
    /^ *(\d+) ([+-])(\d\d)(\d\d)/.exec(line.slice(line.lastIndexOf('>') + 1)) ?? [];
  const seconds = Number(digits);
  const offset = Number(`${sign}1`) * (Number(hours) * 3600 + Number(minutes) * 60);
  const local = new Date((Math.min(seconds, LAST_SECOND) + offset) * 1000).toISOString().slice(0, 19);
  return { seconds, iso: `${local}${offset < 0 ? '-' : '+'}${hours}:${minutes}` };
}

export function parseCommit(sha: string, bytes: Buffer): StoredCommit {
  const end = bytes.indexOf('\n\n');
  const lines = bytes.toString('latin1', 0, end < 0 ? bytes.length : end).split('\n');
  const values = (key: string) => lines.filter((line) => line.startsWith(key)).map((line) => line.slice(key.length));
  const committed = signatureTime(values('committer ')[0]);
  return {
    sha,
    tree: values('tree ')[0] ?? '',
    parents: values('parent '),
    time: committed.seconds,
    authorDate: signatureTime(values('author ')[0]).iso,
    commitDate: committed.iso,
  };
}

/** Early versions of git stored other permission bits, which it now ignores. */
function canonicalMode(mode: number): number {
  const kind = mode & 0o170000;
  if (kind !== 0o100000) return kind;
  return mode & 0o100 ? MODE.executable : MODE.file;
}

/** A tree object: a run of `<octal mode> <name>\0<binary id>`. */
export class Tree {
  readonly #idBytes: number;
  #entries: Map<string, TreeEntry> | undefined;
  #lookups = 0;

  constructor(
    id: string,
    private readonly bytes: Buffer,
  ) {
    this.#idBytes = id.length / 2;
  }

  get entries(): Map<string, TreeEntry> {
    if (!this.#entries) {
      const entries = (this.#entries = new Map<string, TreeEntry>());
      this.#scan((start, name, end) => void entries.set(this.bytes.toString('utf8', name, end), this.#at(start, end)));
    }
    return this.#entries;
  }

  /** Most trees of old commits are asked for a name or two, which is far cheaper than decoding every entry. */
  get(name: string): TreeEntry | undefined {
    if (this.#entries || ++this.#lookups > 32) return this.entries.get(name);
    const wanted = Buffer.from(name);
    return this.#scan((start, from, end) =>
      end - from === wanted.length && wanted.every((byte, index) => byte === this.bytes[from + index])
        ? this.#at(start, end)
        : undefined,
    );
  }

  #at(start: number, nameEnd: number): TreeEntry {
    const mode = canonicalMode(parseInt(this.bytes.toString('latin1', start, start + 6), 8));
    return { mode, id: this.bytes.toString('hex', nameEnd + 1, nameEnd + 1 + this.#idBytes) };
  }

  #scan(visit: (start: number, name: number, nameEnd: number) => TreeEntry | undefined): TreeEntry | undefined {
    const { bytes } = this;
    for (let start = 0; start < bytes.length;) {
      const name = start + (bytes[start + 5] === 32 ? 6 : 7);
      let end = name;
      while (bytes[end]) end++;
      const found = visit(start, name, end);
      if (found) return found;
      start = end + 1 + this.#idBytes;
    }
    return undefined;
  }
}
