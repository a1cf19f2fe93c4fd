import { createProjectGraphAsync, logger, readNxJson, updateJson, type Tree } from '@nx/devkit';
import { FEATURE_INDEX } from '@workflow-status/sensor';
import { PLUGIN, ROOT_PROJECT, targetNames } from '../names.js';
import type { PluginOptions } from '../options.js';
import { holdsRoadmap } from '../roadmaps.js';
import { STARTER_ROADMAP } from './starter-roadmap.js';

/** Registers the plugin unless it is there, and returns the target names in force. */
function register(tree: Tree, options: PluginOptions): Required<PluginOptions> {
  const entries = (readNxJson(tree)?.plugins ?? []).map((entry) =>
    typeof entry === 'string' ? { plugin: entry } : entry,
  );
  const existing = entries.find(({ plugin }) => plugin === PLUGIN);
  if (existing) return targetNames(existing.options as PluginOptions | undefined);
  const names = targetNames(options);
  // The list replaces any that nx.json inherits through `extends`, so it repeats that one.
  const plugins = [...(readNxJson(tree)?.plugins ?? []), { plugin: PLUGIN, options: names }];
  updateJson(tree, 'nx.json', (json: object) => ({ ...json, plugins }));
  return names;
}

/** Without `includedScripts`, a root script that calls Nx would become a target, and call itself. */
function nameRootProject(tree: Tree): void {
  if (!tree.exists('package.json')) return;
  updateJson(tree, 'package.json', (json: object) => ({ ...json, nx: { name: ROOT_PROJECT, includedScripts: [] } }));
}

export default async function initGenerator(tree: Tree, options: PluginOptions): Promise<() => void> {
  // Only the graph knows of projects that other plugins infer. One that exists keeps its name.
  const projects = Object.values((await createProjectGraphAsync()).nodes);
  const roots = projects.map(({ data }) => data.root);
  const holders = ['.', ...roots].filter((root) => holdsRoadmap(root, (file) => tree.exists(file)));
  const { statusTargetName } = register(tree, options);

  const needsStarter = holders.length === 0;
  if (needsStarter) tree.write(FEATURE_INDEX, STARTER_ROADMAP);
  const namesRoot =
    (needsStarter || holders.includes('.')) &&
    !roots.includes('.') &&
    !projects.some(({ name }) => name === ROOT_PROJECT);
  if (namesRoot) nameRootProject(tree);

  const command = namesRoot ? `nx run ${ROOT_PROJECT}:${statusTargetName}` : `nx run-many -t ${statusTargetName}`;
  return () =>
    logger.info(`Commit any changes, since uncommitted ones read as an interrupted turn. Then run: ${command}`);
}
