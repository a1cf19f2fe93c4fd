import type { FileComparison } from '../backend.js';
import { addedLinesIn } from '../patch.js';
import { DIFF_TREE, pairLine } from './diff-tree.js';
import { gitOutput, type RunOptions } from './run.js';

/** Keeps a command line well under the system's limit. */
const FILES_PER_COMMAND = 500;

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
