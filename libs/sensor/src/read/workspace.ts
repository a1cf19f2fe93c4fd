// The sources of a run, as seen from each folder that holds a plan.
import { directoryFiles } from '@workflow-status/git-reader';
import { withPaths } from '../model/branch.js';
import { joinPath, pathFrom } from '../model/paths.js';
import type { PlacedProject } from '../model/projects.js';
import type { BranchReading, Documents, Sources, Workspace } from '../model/readers.js';
import { CONFIG_FILE, type ConfigFile } from '../options/config-file.js';
import { configBelow, configError, parseConfig, resolveConventions } from '../options/conventions.js';
import { OptionError } from '../options/options.js';
import type { Settings } from '../options/settings.js';
import { memoize } from '../util/collections.js';
import { DocumentCache } from './documents.js';
import { findPlanFolders, fromTop, isOutside } from './find-plans.js';
import { Repository } from './git/repository.js';
import fs from 'node:fs';
import path from 'node:path';

/** @throws OptionError */
export async function readConfig(checkout: Documents): Promise<ConfigFile> {
  const document = await checkout.read(CONFIG_FILE);
  const problem = checkout.problem(CONFIG_FILE);
  if (problem) throw configError(problem.message);
  return document ? parseConfig(document.text) : {};
}

/** A fault in the config of one folder costs only the plan in that folder. */
async function tryConfig(checkout: Documents): Promise<{ config: ConfigFile } & Pick<Sources, 'configProblem'>> {
  try {
    return { config: await readConfig(checkout) };
  } catch (error) {
    if (!(error instanceof OptionError)) throw error;
    return { config: {}, configProblem: { file: CONFIG_FILE, message: error.message } };
  }
}

function branchAt(
  { state, documents: { place } }: BranchReading,
  repo: Repository,
  move: (file: string) => string,
): BranchReading {
  const documents = !place
    ? repo.checkout
    : 'commit' in place
      ? repo.documentsAt(place.commit)
      : repo.documentsIn(place.worktree);
  return { state: withPaths(state, move), documents };
}

/** The host's projects. A run with its root in another repository has none. */
function projectsIn(top: string, { host: { projects }, cwd }: Settings): PlacedProject[] | null {
  if (!projects) return null;
  const workspace = fromTop(top, fs.realpathSync.native(cwd));
  const placed = projects.map(({ root, ...project }) => ({
    ...project,
    folder: path.posix.join(workspace, root),
    isWorkspace: root === '.',
  }));
  return isOutside(workspace) ? null : placed.filter(({ folder }) => !isOutside(folder));
}

/** @param where The repository, or the root itself when git cannot be read. @throws OptionError */
export async function openWorkspace(
  settings: Settings,
  sources: Sources,
  where: Repository | string,
): Promise<Workspace> {
  const { choices, host } = settings;
  const repo = typeof where === 'string' ? null : where;
  const top = typeof where === 'string' ? fs.realpathSync.native(where) : where.git.location.top;
  const root = sources.prefix.slice(0, -1) || '.';
  const rootConfig = await readConfig(sources.checkout);

  async function sourcesAt(folder: string): Promise<Sources> {
    if (folder === root) return sources;
    const history = repo && repo.at(folder);
    const checkout = history?.checkout ?? new DocumentCache(directoryFiles(path.join(top, folder)), null);
    const { config, configProblem } = await tryConfig(checkout);
    const own = await resolveConventions(
      { ...choices, only: undefined, skip: undefined },
      configBelow(rootConfig, config),
    );
    const isIgnored = (file: string) =>
      own.isIgnored(file) ||
      (rootConfig.ignore !== undefined && sources.conventions.isIgnored(pathFrom(root, joinPath(folder, file))));
    const move = (file: string) => pathFrom(folder, joinPath(root, file));
    const branches = sources.branches.then((all) =>
      history ? all.map((branch) => branchAt(branch, history, move)) : [],
    );
    // A failure is thrown where the result is awaited.
    void Promise.allSettled([branches]);
    const prefix = folder === '.' ? '' : `${folder}/`;
    return { ...sources, checkout, conventions: { ...own, isIgnored }, configProblem, prefix, history, branches };
  }

  const projects = projectsIn(top, settings);
  const also = projects?.map(({ folder }) => folder) ?? [];
  return {
    ...(await findPlanFolders({ top, root, plans: choices.plans ?? rootConfig.plans ?? null, also })),
    everyPlan: host.everyPlan ?? false,
    projects,
    sourcesAt: memoize(sourcesAt),
  };
}
