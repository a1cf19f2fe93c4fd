import { validate } from '../generated/plugin.validate.js';
import type { PluginOptions } from './options.js';

export const PLUGIN = '@workflow-status/nx-plugin';

/** What the workspace root is called when nothing else has made it a project. */
export const ROOT_PROJECT = 'repo';

const DEFAULT_NAMES = {
  statusTargetName: 'workflow-status',
  checkTargetName: 'workflow-check',
  nextTargetName: 'workflow-next',
};

/** Nx checks the options of executors and generators, but not those of a plugin. */
export function targetNames(options: PluginOptions = {}): Required<PluginOptions> {
  const names = { ...DEFAULT_NAMES, ...options };
  if (validate(names) && new Set(Object.values(names)).size === Object.keys(names).length) return names;
  throw new Error(
    `${PLUGIN} takes three different target names, as in ${JSON.stringify(DEFAULT_NAMES)}, not ${JSON.stringify(options)}`,
  );
}
