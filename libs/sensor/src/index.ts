export type { Envelope, State } from '@workflow-status/envelope-schema';
export type { ConfigFile } from './config-file.js';
export { forgeSnapshot } from './forge-snapshot.js';
export { OptionError, type Host, type SenseOptions } from './options.js';
export { render, renderSelfCheck, type RenderOptions } from './present/render.js';
export { toJson, wantsColor } from './present/terminal.js';
export { sense, type Reading } from './sense.js';
export { writeOutput } from './write-output.js';
export { COMBINED_INDEX, FEATURE_INDEX, FIX_INDEX, CONFIG_FILE } from './layout.js';
