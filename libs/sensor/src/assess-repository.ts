import { collect } from './collect/collect.js';
import { assess } from './decide/assess.js';
import type { Reading } from './model/reading.js';
import type { Host, SenseOptions } from './options/options.js';
import { normaliseOptions } from './options/settings.js';

export interface Purpose {
  /** Only `next` for the whole plan will be asked, so the files of units that cannot act need not be read. */
  queueOnly?: boolean;
}

/**
 * The pass of `sense`, for the views that need no envelope: `next`, `explain`, `plan`, `gate` and `check`. A bundle
 * that takes only this leaves out the envelope and its validator.
 * @throws OptionError when an option or the config file is wrong.
 */
export async function assessRepository(
  options: SenseOptions = {},
  host: Host = {},
  { queueOnly = false }: Purpose = {},
): Promise<Pick<Reading, 'assessment'>> {
  return { assessment: assess(await collect(normaliseOptions(options, host), queueOnly)) };
}
