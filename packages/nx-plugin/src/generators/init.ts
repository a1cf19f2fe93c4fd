import type { Tree } from '@nx/devkit';
import { loadDevkit } from '../devkit.js';
import { PLUGIN, ROOT_PROJECT, targetNames } from '../names.js';
import type { PluginOptions } from '../options.js';
import { holdsPlan } from '../roadmaps.js';
import { STARTER_FILE, STARTER_ROADMAP } from './starter-roadmap.js';

/** Registers the plugin unless it is there, and returns the target names in force. */
function register(tree: Tree, options: PluginOptions): Required<PluginOptions> {
  const { readNxJson, updateJson } = loadDevkit();
  // This includes a list that nx.json inherits through `extends`, which a list of its own would replace.
  const plugins = readNxJson(tree)?.plugins ?? [];
  const existing = plugins.find((entry) => (typeof entry === 'string' ? entry : entry.plugin) === PLUGIN);
  if (existing) return targetNames(typeof existing === 'string' ? {} : (existing.options as PluginOptions | undefined));
  const names = targetNames(options);
  updateJson(tree, 'nx.json', (json: object) => ({
    ...json,
    plugins: [...plugins, { plugin: PLUGIN, options: names }],
  }));
  return names;
}

/** Makes the root a project called `repo`, unless it is a project already or that name is taken. */
function claimRoot(tree: Tree, projects: Map<string, string>): void {
  if (projects.has('.') || [...projects.values()].includes(ROOT_PROJECT)) return;
  projects.set('.', ROOT_PROJECT);
  if (!tree.exists('package.json')) return tree.write('project.json', `{ "name": "${ROOT_PROJECT}" }\n`);
  const { updateJson } = loadDevkit();
  // Without `includedScripts`, a root script that calls Nx would become a target, and call itself.
  updateJson(tree, 'package.json', (json: object) => ({ ...json, nx: { name: ROOT_PROJECT, includedScripts: [] } }));
}

export default async function initGenerator(tree: Tree, options: PluginOptions): Promise<() => void> {
  const { createProjectGraphAsync, logger } = loadDevkit();
  // Only the graph knows of projects that other plugins infer.
  const { nodes } = await createProjectGraphAsync();
  const projects = new Map(Object.values(nodes).map(({ name, data }) => [data.root, name]));
  const { statusTargetName, nextTargetName } = register(tree, options);

  const hasPlansBelow = [...projects.keys()].some((folder) => folder !== '.' && holdsPlan(folder, tree));
  if (!hasPlansBelow && !holdsPlan('.', tree)) tree.write(STARTER_FILE, STARTER_ROADMAP);
  claimRoot(tree, projects);

  const root = projects.get('.');
  const command = root === undefined ? `nx run-many -t ${statusTargetName}` : `nx run ${root}:${nextTargetName}`;
  return () => logger.info(`Commit any changes, then run: ${command}`);
}
