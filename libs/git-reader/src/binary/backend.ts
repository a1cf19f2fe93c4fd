import fs from 'node:fs';
import path from 'node:path';
import type { Backend, FileComparison, GraphCommit, TreePair } from '../backend.js';
import { batched, memoize } from '../batch.js';
import { notARepository } from '../errors.js';
import { readGitFile } from '../git-dir.js';
import { catFile, catFileSession } from './cat-file.js';
import { compareSession, compareTrees } from './compare-trees.js';
import { addedLines, countLines } from './line-diffs.js';
import { askForRef, listRefs, readConfig } from './refs.js';
import { commandFailure, gitOutput, records, runGit, type RunOptions } from './run.js';
import { hashFiles, status } from './work-tree.js';

async function locate(options: RunOptions): Promise<{ top: string; gitDir: string }> {
  // Only the last of these can hold a line break.
  const args = ['rev-parse', '--is-inside-work-tree', '--show-cdup', '--absolute-git-dir'];
  const { status, stdout, stderr } = await runGit(args, options);
  if (status !== 0 && !stderr.includes('not a git repository')) throw commandFailure(args, stderr);
  const [, up, gitDir] = /^true\n([./]*)\n([^]+)\n$/.exec(stdout.toString()) ?? [];
  if (up === undefined || gitDir === undefined) throw notARepository(options.cwd);
  return { top: path.resolve(options.cwd, up), gitDir };
}

async function history(tips: readonly string[], count: number, options: RunOptions): Promise<GraphCommit[]> {
  const args = ['rev-list', `--max-count=${count}`, '--encoding=UTF-8', '--format=%T %ct %P', '--stdin'];
  const output = await gitOutput(args, { ...options, input: `${tips.join('\n')}\n` });
  return records(output, 'commit ').map((record) => {
    const [sha = '', tree = '', time, ...parents] = record.trimEnd().split(/[ \n]/);
    return { sha, tree, time: Number(time), parents };
  });
}

/** One absent blob in a partial clone fails the whole command, so after a failure each question is asked alone. */
function batchedOrAlone<Question, Answer>(answerAll: (questions: Question[]) => Promise<Answer[]>) {
  const together = batched(answerAll);
  return (question: Question): Promise<Answer> =>
    together(question).catch(async () => (await answerAll([question]))[0] as Answer);
}

/** `cwd` is a real path. */
export async function openBinary(cwd: string, userEnv: NodeJS.ProcessEnv): Promise<Backend> {
  // Messages are matched in English, and output that is flushed for every commit costs a system call each time.
  const env = { ...userEnv, LANGUAGE: 'en', GIT_FLUSH: '0' };
  const { top, gitDir } = await locate({ cwd, env });
  const options = { cwd: top, env };
  const objects = catFileSession(options);
  const trees = compareSession(options);
  const hasher = memoize((cwd: string) => batched((paths: string[]) => hashFiles(paths, { cwd, env })));

  return {
    name: 'binary',
    top,
    gitDir,
    config: () => readConfig(options),
    branchRefs: () => listRefs(['refs/heads', 'refs/remotes'], options),
    tagIds: async () => (await listRefs(['refs/tags'], options)).map((ref) => ref.id),
    worktreeRef: async (dir, name) =>
      fs.existsSync(path.join(dir, 'reftable')) ? askForRef(dir, name, options) : readGitFile(dir, name),
    resolve: async (name) => (await catFile(objects, `${name}^{commit}`, Infinity))?.id ?? null,
    object: (id, maxBytes) => catFile(objects, id, maxBytes),
    blob: ({ id }, maxBytes) => catFile(objects, id, maxBytes),
    history: (tips, count) => history(tips, count, options),
    compareTrees: (pairs) => compareTrees(trees, pairs),
    countLines: batchedOrAlone((pairs: TreePair[]) => countLines(pairs, options)),
    addedLines: batchedOrAlone((files: FileComparison[]) => addedLines(files, options)),
    status: (cwd, prefix) => status(prefix, { cwd, env }),
    hashFile: (cwd, file) => hasher(cwd)(file),
    close() {
      objects.close();
      trees.close();
    },
  };
}
