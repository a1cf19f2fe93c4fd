import { readJsonFile, type CreateNodes, type CreateNodesResult, type TargetConfiguration } from '@nx/devkit';
import fs from 'node:fs';
import path from 'node:path';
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

/** A project that Nx cannot name would break the whole graph. */
function hasProjectName(dir: string): boolean {
  if (fs.existsSync(path.join(dir, 'project.json'))) return true;
  const manifest = path.join(dir, 'package.json');
  if (!fs.existsSync(manifest)) return false;
  const { name, nx } = readJsonFile<{ name?: string; nx?: { name?: string } }>(manifest);
  return Boolean(nx?.name ?? name);
}

function nodesOf(file: string, names: Required<PluginOptions>, workspaceRoot: string): CreateNodesResult {
  const folder = folderOfIndex(file);
  if (folder === null) return {};
  const targets = targetsOf(names);
  if (hasProjectName(path.join(workspaceRoot, folder))) return { projects: { [folder]: { targets } } };
  return folder === '.' ? { projects: { [folder]: { name: ROOT_PROJECT, targets } } } : {};
}

/** Gives each project that holds a roadmap its two targets. It opens no roadmap, and runs no git. */
export const createNodes: CreateNodes<PluginOptions> = [
  INDEX_GLOB,
  (files, options, { workspaceRoot }) => {
    const names = targetNames(options);
    return files.map((file) => [file, nodesOf(file, names, workspaceRoot)]);
  },
];
