import type { TreeChange, TreePair } from '../backend.js';
import { missingObject } from '../errors.js';
import { emptyTree } from '../object-format.js';
import type { FileChange } from '../types.js';
import type { RunOptions } from './run.js';
import { Session, type Progress } from './session.js';

const FOLDER = '040000';
/** Git echoes a line that is no object id, and no path holds two slashes in a row: so this line ends an answer. */
const END = '//\n';

/** Without the last flag, `submodule.<name>.ignore` hides a moved submodule even from plumbing. */
export const DIFF_TREE = ['diff-tree', '--stdin', '--no-renames', '--ignore-submodules=none'];

export const pairLine = ([from, to]: TreePair): string => `${from} ${to}\n`;

export const compareSession = (options: RunOptions): Session =>
  new Session([...DIFF_TREE, '-z', '--raw', '--no-abbrev'], options);

export const countSession = (options: RunOptions): Session =>
  new Session([...DIFF_TREE, '-z', '-r', '--numstat'], options);

function ask(session: Session, input: string): Promise<string> {
  return new Promise((resolve, fail) => {
    const pieces: Buffer[] = [];
    let tail: Buffer = Buffer.alloc(0);

    function feed(chunk: Buffer, offset: number): Progress {
      // The end may straddle two chunks.
      const searched = tail.length === 0 ? chunk.subarray(offset) : Buffer.concat([tail, chunk.subarray(offset)]);
      const end = searched.indexOf(END);
      if (end >= 0) {
        resolve(Buffer.concat([...pieces, searched.subarray(0, end)]).toString());
        return offset - tail.length + end + END.length;
      }
      pieces.push(searched.subarray(0, -END.length));
      tail = searched.subarray(-END.length);
      return 'more';
    }

    session.send({ input: input + END, feed, fail });
  });
}

/** Git echoes each pair that it could read. Gives the offset after that. */
function skipEcho(output: string, at: number, pair: TreePair): number {
  const width = pair[0].length;
  if (output.slice(at, at + width) !== pair[0] || output.slice(at + width + 1, at + 2 * width + 1) !== pair[1]) {
    throw missingObject(pair.join(' or '));
  }
  return at + 2 * width + 2;
}

/** Reads records of the form `:<mode> <mode> <id> <id> <letter>\0<name>\0`. */
export async function compareTrees(session: Session, pairs: readonly TreePair[]): Promise<TreeChange[][]> {
  const output = await ask(session, pairs.map(pairLine).join(''));
  let at = 0;
  return pairs.map((pair) => {
    const [width, empty] = [pair[0].length, emptyTree(pair[0])];
    const changes: TreeChange[] = [];
    for (at = skipEcho(output, at, pair); output[at] === ':';) {
      const from = output.startsWith(FOLDER, at + 1) ? output.slice(at + 15, at + 15 + width) : null;
      const to = output.startsWith(FOLDER, at + 8) ? output.slice(at + 16 + width, at + 16 + 2 * width) : null;
      const start = at + 2 * width + 19;
      at = output.indexOf('\0', start) + 1;
      changes.push({ name: output.slice(start, at - 1), subtrees: from || to ? [from ?? empty, to ?? empty] : null });
    }
    // An array that grew by `push` keeps room for 17, and there is one of these for each commit of a history.
    return changes.slice();
  });
}

/** Reads records of the form `<added>\t<deleted>\t<path>\0`, with dashes for a binary file. */
export async function countLines(session: Session, pair: TreePair): Promise<FileChange[]> {
  const output = await ask(session, pairLine(pair));
  const matches = output.slice(skipEcho(output, 0, pair)).matchAll(/(\d+|-)\t(\d+|-)\t([^\0]*)\0/gy);
  return [...matches].map(([, added, deleted, path = '']) => ({
    path,
    lines: added === '-' ? 0 : Number(added) + Number(deleted),
  }));
}
