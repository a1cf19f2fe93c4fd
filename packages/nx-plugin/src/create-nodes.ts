import type { CreateNodes, CreateNodesResult, TargetConfiguration } from '@nx/devkit';
import fs from 'node:fs';
import path from 'node:path';
import { loadDevkit } from './devkit.js';
import { PLUGIN, ROOT_PROJECT, targetNames } from './names.js';
import type { PluginOptions } from './options.js';
import { filesUnder, folderOfPlan, holdsPlan, nearestPlan, PLAN_GLOB } from './roadmaps.js';

type Names = Required<PluginOptions>;
type Targets = Record<string, TargetConfiguration>;

const OUTPUTS = { outputs: ['{options.outputFile}'] };

/** A pull request can merge without a file changing, so no set of inputs makes an answer reusable. */
const target = (executor: string, description: string, options: object = {}): TargetConfiguration => ({
  executor: `${PLUGIN}:${executor}`,
  cache: false,
  ...(Object.keys(options).length > 0 && { options }),
  metadata: { description },
});

function planTargets({ statusTargetName, checkTargetName }: Names, folder: string, workspaceRoot: string): Targets {
  const root = nearestPlan(folder, filesUnder(workspaceRoot)) === folder ? {} : { root: folder };
  // With an envelope for each project, `nx run-many` would print thousands of lines.
  const status = { ...root, ...(folder !== '.' && { summary: true }) };
  return {
    [statusTargetName]: {
      ...target('workflow-status', 'What can start, what is blocked, and the one next command', status),
      ...OUTPUTS,
    },
    [checkTargetName]: target('check', 'Problems in the roadmap and its documents', root),
  };
}

function manifestIn(dir: string): { name?: string; nx?: { name?: string } } {
  const manifest = path.join(dir, 'package.json');
  return fs.existsSync(manifest) ? loadDevkit().readJsonFile(manifest) : {};
}

/** The project in a folder, with these targets. Nothing when the folder is no project. */
function projectWith(targets: Targets, folder: string, workspaceRoot: string): CreateNodesResult['projects'] {
  const dir = path.join(workspaceRoot, folder);
  if (fs.existsSync(path.join(dir, 'project.json'))) return { [folder]: { targets } };
  const { name, nx } = manifestIn(dir);
  // Only a plan of its own makes the root a project that Nx does not have already.
  if (folder === '.' && !nx && !holdsPlan('.', filesUnder(workspaceRoot))) return {};
  // A project with no name breaks the whole graph, and Nx finds this one itself only when run from the workspace root.
  const known = nx?.name ?? name ?? (folder === '.' ? ROOT_PROJECT : undefined);
  return known === undefined ? {} : { [folder]: { name: known, targets } };
}

function nodesOf(folder: string, names: Names, workspaceRoot: string): CreateNodesResult {
  if (!holdsPlan(folder, filesUnder(workspaceRoot))) return {};
  const own = planTargets(names, folder, workspaceRoot);
  const next = {
    [names.nextTargetName]: { ...target('next', 'What can run now, over all the plans of the workspace'), ...OUTPUTS },
  };
  if (folder === '.') return { projects: projectWith({ ...own, ...next }, '.', workspaceRoot) };
  return { projects: { ...projectWith(next, '.', workspaceRoot), ...projectWith(own, folder, workspaceRoot) } };
}

/** Gives each project that holds a plan its two targets, and the root one for all plans. It parses no plan, and runs no git. */
export const createNodes: CreateNodes<PluginOptions> = [
  PLAN_GLOB,
  async (files, options, context) => {
    const names = targetNames(options);
    // One file speaks for each folder, since a plan may have thousands.
    const firstFiles = new Map(files.toReversed().map((file) => [folderOfPlan(file), file]));
    const nodesAt = (file: string) => {
      const folder = folderOfPlan(file);
      return folder === null ? {} : nodesOf(folder, names, context.workspaceRoot);
    };
    return loadDevkit().createNodesFromFiles(nodesAt, [...firstFiles.values()], names, context);
  },
];
