// Nx 20 and 21 look for `createNodesV2`, and fail when they cannot give a plugin the `name` that it lacks.
export { createNodes, createNodes as createNodesV2 } from './create-nodes.js';
export { PLUGIN as name } from './names.js';
export type {
  CheckExecutorOptions,
  GateExecutorOptions,
  NextExecutorOptions,
  PluginOptions,
  StatusExecutorOptions,
} from './options.js';
