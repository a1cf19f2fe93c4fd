export { createNodes } from './create-nodes.js';
export type { CheckExecutorOptions, GateExecutorOptions, PluginOptions, StatusExecutorOptions } from './options.js';
