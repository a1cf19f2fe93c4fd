import { directoryFiles, GitError, openRepository, type GitReader } from '@workflow-status/git-reader';
import fs from 'node:fs';
import type { Conventions } from '../model/conventions.js';
import type { Facts } from '../model/facts.js';
import type { Documents } from '../model/readers.js';
import { CONFIG_FILE } from '../options/config-file.js';
import { configError, parseConfig, resolveConventions } from '../options/conventions.js';
import { OptionError } from '../options/options.js';
import type { Settings } from '../options/settings.js';
import { memoise } from '../util/collections.js';
import { DocumentCache } from './documents.js';
import { forgeReader } from './forge/read-forge.js';
import { gather, type Sources } from './gather.js';
import { Repository } from './git/repository.js';

/** The pause before each further reading of a repository that changed under the last one. */
const PAUSES_MS = [0, 20, 50, 100, 150, 200, 250];

/** @throws OptionError */
export async function readConventions({ choices }: Settings, checkout: Documents): Promise<Conventions> {
  const document = await checkout.read(CONFIG_FILE);
  const problem = checkout.problem(CONFIG_FILE);
  if (problem) throw configError(problem.message);
  return resolveConventions(choices, document ? parseConfig(document.text) : {});
}

/** @throws GitError */
export function openReader({ root, cwd, env, gitBackend, host }: Settings): Promise<GitReader> {
  return openRepository({
    cwd: root ?? cwd,
    root: root === null ? 'top' : 'cwd',
    backend: gitBackend,
    prefer: host.longLived ? 'nodegit' : 'binary',
    env,
  });
}

/** When git cannot be read, the checkout's documents still are. */
async function readOnce(
  settings: Settings,
  request: Pick<Sources, 'readForge' | 'queueOnly'>,
): Promise<{ facts: Facts; moved: boolean }> {
  const conventionsAt = memoise((checkout: Documents) => readConventions(settings, checkout));
  let git: GitReader | undefined;
  try {
    git = await openReader(settings);
    const repo = await Repository.open(git, async (checkout) => (await conventionsAt(checkout)).defaultBranch);
    const { checkout } = repo;
    const facts = await gather(settings, {
      checkout,
      conventions: await conventionsAt(checkout),
      git: { repo },
      ...request,
    });
    return { facts, moved: await git.hasMoved() };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    if (error.code === 'backend-unusable') throw new OptionError(error.message, { cause: error });
    const checkout = new DocumentCache(directoryFiles(git?.location.root ?? settings.root ?? settings.cwd), null);
    const problem = { missingBinary: error.code === 'git-missing', detail: error.message };
    const conventions = await conventionsAt(checkout);
    const facts = await gather(settings, { checkout, conventions, git: { problem }, ...request });
    return { facts, moved: (await git?.hasMoved()) ?? false };
  } finally {
    git?.close();
  }
}

/**
 * All the I/O of a run. A reading during which the repository moved may have seen half a commit or half a worktree,
 * which looks like a crash, so it is taken again.
 * @throws OptionError
 */
export async function collect(settings: Settings, queueOnly = false): Promise<Facts> {
  const { root } = settings;
  if (root !== null && !fs.existsSync(`${root}/.`)) throw new OptionError(`--root names no folder: ${root}`);
  const request = { readForge: forgeReader(settings), queueOnly };
  let { facts, moved } = await readOnce(settings, request);
  for (const pause of PAUSES_MS) {
    if (!moved) break;
    await new Promise((resolve) => setTimeout(resolve, pause));
    ({ facts, moved } = await readOnce(settings, request));
  }
  return moved ? { ...facts, git: { ...facts.git, unsteady: true } } : facts;
}
