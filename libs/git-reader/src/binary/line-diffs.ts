import type { FileComparison, TreePair } from '../backend.js';
import { missingObject } from '../errors.js';
import { addedLinesIn } from '../patch.js';
import type { FileChange } from '../types.js';
import { DIFF_TREE, pairLine } from './compare-trees.js';
import { gitOutput, type RunOptions } from './run.js';

/** Keeps a command line well under the system's limit. */
const FILES_PER_COMMAND = 500;

export async function countLines(pairs: readonly TreePair[], options: RunOptions): Promise<FileChange[][]> {
  const input = pairs.map(pairLine).join('');
  const output = await gitOutput([...DIFF_TREE, '-r', '--numstat', '-z'], { ...options, input });
  const record = /(\d+|-)\t(\d+|-)\t([^\0]*)\0/y;
  let at = 0;
  return pairs.map((pair) => {
    if (!output.startsWith(pairLine(pair), at)) throw missingObject(pair.join(' or '));
    record.lastIndex = at += pairLine(pair).length;
    const changes: FileChange[] = [];
    for (let match; (match = record.exec(output)); at = record.lastIndex) {
      const [, added, deleted, path = ''] = match;
      changes.push({ path, lines: added === '-' ? 0 : Number(added) + Number(deleted) });
    }
    return changes;
  });
}

export async function addedLines(files: readonly FileComparison[], options: RunOptions): Promise<string[][]> {
  const answers: string[][] = [];
  for (let start = 0; start < files.length; start += FILES_PER_COMMAND) {
    const some = files.slice(start, start + FILES_PER_COMMAND);
    const paths = new Set(some.map((file) => file.path));
    const input = [...new Set(some.map((file) => pairLine(file.trees)))].join('');
    const patch = ['-r', '--unified=0', '--text', '--full-index', '--indent-heuristic'];
    const args = ['--literal-pathspecs', ...DIFF_TREE, ...patch, '--', ...paths];
    answers.push(...some.map(addedLinesIn(await gitOutput(args, { ...options, input }))));
  }
  return answers;
}
