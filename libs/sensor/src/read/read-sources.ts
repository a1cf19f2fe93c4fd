import type { ForgeQuery, Remote } from '@workflow-status/forge-client';
import { directoryFiles, GitError, openRepository, type GitReader } from '@workflow-status/git-reader';
import type { Facts } from '../model/facts.js';
import type { Documents, Sources, Workspace } from '../model/readers.js';
import { resolveConventions } from '../options/conventions.js';
import { OptionError } from '../options/options.js';
import type { Settings } from '../options/settings.js';
import { memoize } from '../util/collections.js';
import { DocumentCache } from './documents.js';
import { forgeReader, ownRepos, repoOf, type ForgeReader } from './forge.js';
import { gitFacts, withoutGit } from './git/git-facts.js';
import { ownFiles } from './git/own-files.js';
import { readBranches } from './git/read-branches.js';
import { Repository } from './git/repository.js';
import { readHint } from './hint.js';
import { readReviewKit } from './review-kit.js';
import { openWorkspace, readConfig } from './workspace.js';
import fs from 'node:fs';

/** The pause before each further reading of a repository that changed under the last one. */
const PAUSES_MS = [0, 20, 50, 100, 150, 200, 250];

const readConventions = async ({ choices }: Settings, checkout: Documents) =>
  resolveConventions(choices, await readConfig(checkout));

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

type Resolver = (sources: Sources, workspace: Workspace) => Promise<Facts>;
type Opened = Parameters<Resolver>;

/** What is read the same with and without git. */
function commonSources(settings: Settings, askForge: ForgeReader, remotes: readonly Remote[]) {
  return {
    repos: ownRepos(settings, remotes),
    originRepo: repoOf(remotes.find(({ name }) => name === 'origin')),
    forgeDue: settings.forge.kind !== 'offline',
    readForge: (query: ForgeQuery) => askForge(remotes, query),
    busyNames: settings.busy,
    hint: readHint(settings.hint),
  };
}

async function sourcesWithGit(settings: Settings, git: GitReader, askForge: ForgeReader): Promise<Opened> {
  const conventionsAt = memoize((checkout: Documents) => readConventions(settings, checkout));
  const repo = await Repository.open(git, async (checkout) => (await conventionsAt(checkout)).defaultBranch);
  const conventions = await conventionsAt(repo.checkout);
  const exempt = ownFiles(settings);
  const pending = {
    branches: readBranches(repo, (file, absolute) => exempt.has(absolute) || conventions.isIgnored(file)),
    git: gitFacts(repo),
    reviewKit: readReviewKit(git.location, settings.env),
  };
  // A failure is thrown where its result is awaited.
  void Promise.allSettled(Object.values(pending));
  const { prefix } = git.location;
  const common = commonSources(settings, askForge, repo.refs.remotes);
  const sources = { ...common, ...pending, checkout: repo.checkout, conventions, prefix, history: repo };
  // Git is at work by now, so the search of the disk takes no time of its own.
  await new Promise(setImmediate);
  return [sources, await openWorkspace(settings, sources, repo)];
}

/** When git cannot be read, the checkout's documents still are. */
async function sourcesWithoutGit(
  settings: Settings,
  root: string,
  error: GitError,
  askForge: ForgeReader,
): Promise<Opened> {
  const checkout = new DocumentCache(directoryFiles(root), null);
  const sources = {
    ...commonSources(settings, askForge, []),
    checkout,
    conventions: await readConventions(settings, checkout),
    prefix: '',
    history: null,
    branches: Promise.resolve([]),
    git: Promise.resolve(withoutGit({ missingBinary: error.code === 'git-missing', detail: error.message })),
    reviewKit: Promise.resolve(null),
  };
  return [sources, await openWorkspace(settings, sources, root)];
}

async function readOnce(settings: Settings, askForge: ForgeReader, resolve: Resolver) {
  let git: GitReader | undefined;
  try {
    git = await openReader(settings);
    return { facts: await resolve(...(await sourcesWithGit(settings, git, askForge))), moved: await git.hasMoved() };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    if (error.code === 'backend-unusable') throw new OptionError(error.message, { cause: error });
    const root = git?.location.root ?? settings.root ?? settings.cwd;
    const facts = await resolve(...(await sourcesWithoutGit(settings, root, error, askForge)));
    return { facts, moved: (await git?.hasMoved()) ?? false };
  } finally {
    git?.close();
  }
}

/**
 * Opens the sources of a run, and hands them to `resolve`. If the repository changed meanwhile, the run may have seen
 * half a commit or half a worktree, which looks like a crash, so it is repeated.
 * @throws OptionError
 */
export async function readSteadily(settings: Settings, resolve: Resolver): Promise<Facts> {
  const { root } = settings;
  if (root !== null && !fs.existsSync(`${root}/.`)) throw new OptionError(`--root names no folder: ${root}`);
  const askForge = forgeReader(settings);
  let { facts, moved } = await readOnce(settings, askForge, resolve);
  for (const pause of PAUSES_MS) {
    if (!moved) break;
    await new Promise((resume) => setTimeout(resume, pause));
    ({ facts, moved } = await readOnce(settings, askForge, resolve));
  }
  return moved ? { ...facts, git: { ...facts.git, unsteady: true } } : facts;
}
