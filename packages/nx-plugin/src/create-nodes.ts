import fs from 'node:fs';
import path from 'node:path';
import { readJsonFile, type CreateNodes, type CreateNodesResult, type TargetConfiguration } from './devkit.js';
import { PLUGIN, ROOT_PROJECT, targetNames } from './names.js';
import type { PluginOptions } from './options.js';
import { folderOfIndex, INDEX_GLOB } from './roadmaps.js';

function targetsOf({ statusTargetName, checkTargetName }: Required<PluginOptions>) {
  // A pull request can merge without a file changing, so no set of inputs makes an answer reusable.
  const target = (executor: string, description: string): TargetConfiguration => ({
    executor: `${PLUGIN}:${executor}`,
    cache: false,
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
  const { name, nx } = readJsonFile<{ name?: string; nx?: { name?: string } }>(manifest);
  return nx?.name ?? name;
}

function nodesOf(file: string, names: Required<PluginOptions>, workspaceRoot: string): CreateNodesResult {
  const folder = folderOfIndex(file);
  if (folder === null) return {};
  const dir = path.join(workspaceRoot, folder);
  const targets = targetsOf(names);
  if (fs.existsSync(path.join(dir, 'project.json'))) return { projects: { [folder]: { targets } } };
  // A project with no name breaks the whole graph, and Nx finds this one itself only when run from the workspace root.
  const name = manifestName(dir) ?? (folder === '.' ? ROOT_PROJECT : undefined);
  return name === undefined ? {} : { projects: { [folder]: { name, targets } } };
}

/** Gives each project that holds a roadmap its two targets. It opens no roadmap, and runs no git. */
export const createNodes: CreateNodes<PluginOptions> = [
  INDEX_GLOB,
  (files, options, { workspaceRoot }) => {
    const names = targetNames(options);
    return files.map((file) => [file, nodesOf(file, names, workspaceRoot)]);
  },
];
