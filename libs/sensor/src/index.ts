import * as layout from './dialects/agentic/layout.js';

export type { Envelope, State } from '@workflow-status/envelope-schema';
export { ALL_MARKERS as PLAN_MARKERS } from './dialects/detect.js';
export type { Reading } from './model/reading.js';
export { CONFIG_FILE, type ConfigFile } from './options/config-file.js';
export { OptionError, type Host, type SenseOptions } from './options/options.js';
export { forgeSnapshot } from './present/forge-snapshot.js';
export {
  render,
  /** @deprecated For our own front ends: no part of the API, although it stays. */
  renderSelfCheck,
  type RenderOptions,
} from './present/render.js';
export {
  /** @deprecated For our own front ends: no part of the API, although it stays. */
  toJson,
  /** @deprecated For our own front ends: no part of the API, although it stays. */
  wantsColor,
} from './present/text/terminal.js';
export { sense } from './sense.js';
export {
  /** @deprecated For our own front ends: no part of the API, although it stays. */
  writeOutput,
} from './write-output.js';

/** @deprecated One dialect's file. `PLAN_MARKERS` has those of every dialect. */
export const COMBINED_INDEX = layout.COMBINED_INDEX;
/** @deprecated One dialect's file. `PLAN_MARKERS` has those of every dialect. */
export const FEATURE_INDEX = layout.FEATURE_INDEX;
/** @deprecated One dialect's file. `PLAN_MARKERS` has those of every dialect. */
export const FIX_INDEX = layout.FIX_INDEX;
