export type { Envelope, State } from '@workflow-status/envelope-schema';
export { ALL_MARKERS as PLAN_MARKERS } from './dialects/detect.js';
export type { Reading } from './model/reading.js';
export { CONFIG_FILE, type ConfigFile } from './options/config-file.js';
export { OptionError, type Host, type SenseOptions } from './options/options.js';
export { forgeSnapshot } from './present/forge-snapshot.js';
export { render, type RenderOptions } from './present/render.js';
export { sense } from './sense.js';
