import type { TreeChange, TreePair } from '../backend.js';
import { missingObject } from '../errors.js';
import { emptyTree } from '../object-format.js';
import type { RunOptions } from './run.js';
import { Session, type Progress } from './session.js';

const SLASH = 47;
const FOLDER = '040000';

/** Without this, `submodule.<name>.ignore` hides a moved submodule even from plumbing. */
export const DIFF_TREE = ['diff-tree', '--stdin', '--no-renames', '--ignore-submodules=none'];

export const pairLine = ([from, to]: TreePair): string => `${from} ${to}\n`;

export const compareSession = (options: RunOptions): Session =>
  new Session([...DIFF_TREE, '--raw', '--no-abbrev', '-z'], options);

/** Git echoes a line that is no object id, and no name inside one tree holds a slash: so a slash ends the answer. */
function ask(session: Session, input: string): Promise<string> {
  return new Promise((resolve, fail) => {
    const pieces: Buffer[] = [];
    let sawSlash = false;

    function feed(chunk: Buffer, offset: number): Progress {
      if (!sawSlash) {
        const slash = chunk.indexOf(SLASH, offset);
        pieces.push(chunk.subarray(offset, slash < 0 ? chunk.length : slash));
        sawSlash = slash >= 0;
        offset = slash + 1;
        if (!sawSlash || offset === chunk.length) return 'more';
      }
      resolve(Buffer.concat(pieces).toString());
      return offset + 1;
    }

    session.send({ input: `${input}/\n`, feed, fail });
  });
}

/** After each echoed pair come records of the form `:<mode> <mode> <id> <id> <letter>\0<name>\0`. */
export async function compareTrees(session: Session, pairs: readonly TreePair[]): Promise<TreeChange[][]> {
  const output = await ask(session, pairs.map(pairLine).join(''));
  let at = 0;
  return pairs.map(([from, to]) => {
    const width = from.length;
    if (!output.startsWith(from, at) || !output.startsWith(to, at + width + 1)) throw missingObject(`${from} or ${to}`);
    at += 2 * width + 2;
    const side = (mode: number, id: number) =>
      output.startsWith(FOLDER, mode) ? output.slice(id, id + width) : emptyTree(from);
    const changes: TreeChange[] = [];
    while (output[at] === ':') {
      const isFolder = output.startsWith(FOLDER, at + 1) || output.startsWith(FOLDER, at + 8);
      const start = at + 2 * width + 19;
      const end = output.indexOf('\0', start);
      changes.push({
        name: output.slice(start, end),
        subtrees: isFolder ? [side(at + 1, at + 15), side(at + 8, at + 16 + width)] : null,
      });
      at = end + 1;
    }
    return changes;
  });
}
