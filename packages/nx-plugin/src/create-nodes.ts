import type { CreateNodes, CreateNodesResult, TargetConfiguration } from '@nx/devkit';
import fs from 'node:fs';
import path from 'node:path';
import { loadDevkit } from './devkit.js';
import { PLUGIN, ROOT_PROJECT, targetNames } from './names.js';
import type { PluginOptions } from './options.js';
import { filesUnder, folderOfPlan, holdsPlan, nearestPlan, PLAN_GLOB } from './roadmaps.js';

function targetsOf({ statusTargetName, checkTargetName }: Required<PluginOptions>, root: string | null) {
  // A pull request can merge without a file changing, so no set of inputs makes an answer reusable.
  const target = (executor: string, description: string): TargetConfiguration => ({
    executor: `${PLUGIN}:${executor}`,
    cache: false,
    ...(root !== null && { options: { root } }),
    metadata: { description },
  });
  return {
    [statusTargetName]: {
      ...target('workflow-status', 'What can start, what is blocked, and the one next command'),
      outputs: ['{options.outputFile}'],
    },
    [checkTargetName]: target('check', 'Problems in the roadmap and its documents'),
  };
}

function manifestName(dir: string): string | undefined {
  const manifest = path.join(dir, 'package.json');
  if (!fs.existsSync(manifest)) return undefined;
  const { name, nx } = loadDevkit().readJsonFile<{ name?: string; nx?: { name?: string } }>(manifest);
  return nx?.name ?? name;
}

function nodesOf(folder: string, names: Required<PluginOptions>, workspaceRoot: string): CreateNodesResult {
  const files = filesUnder(workspaceRoot);
  if (!holdsPlan(folder, files)) return {};
  const dir = path.join(workspaceRoot, folder);
  const targets = targetsOf(names, nearestPlan(folder, files) === folder ? null : folder);
  if (fs.existsSync(path.join(dir, 'project.json'))) return { projects: { [folder]: { targets } } };
  // A project with no name breaks the whole graph, and Nx finds this one itself only when run from the workspace root.
  const name = manifestName(dir) ?? (folder === '.' ? ROOT_PROJECT : undefined);
  return name === undefined ? {} : { projects: { [folder]: { name, targets } } };
}

/** Gives each project that holds a plan its two targets. It parses no plan, and runs no git. */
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
