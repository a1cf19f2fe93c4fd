import type { GraphCommit } from './backend.js';
import type { Commit } from './types.js';

export const MODE = { folder: 0o040000, file: 0o100644, executable: 0o100755, link: 0o120000, submodule: 0o160000 };

export interface TreeEntry {
  mode: number;
  id: string;
}

export type StoredCommit = Commit & GraphCommit & { /** The first line of the message. */ subject: string };

export const isObjectId = (text: string): boolean => /^(?:[0-9a-f]{40}|[0-9a-f]{64})$/.test(text);

export const isFile = (mode: number): boolean => mode === MODE.file || mode === MODE.executable;

export const sameEntry = (a: TreeEntry | undefined, b: TreeEntry | undefined): boolean =>
  a?.id === b?.id && a?.mode === b?.mode;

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
  const lineEnd = bytes.indexOf('\n', end + 2);
  return {
    sha,
    subject: end < 0 ? '' : bytes.toString('utf8', end + 2, lineEnd < 0 ? bytes.length : lineEnd),
    tree: values('tree ')[0] ?? '',
    parents: values('parent '),
    time: committed.seconds,
    authorDate: signatureTime(values('author ')[0]).iso,
    commitDate: committed.iso,
  };
}
