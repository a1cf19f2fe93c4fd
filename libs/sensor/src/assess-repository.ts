import { assess } from './decide/assess.js';
import type { Assessment } from './model/assessment.js';
import type { Reading } from './model/reading.js';
import { brokenPlanFor } from './model/selection.js';
import type { Host, SenseOptions } from './options/options.js';
import { normaliseOptions, type Settings } from './options/settings.js';
import { noMatchError } from './present/pick-unit.js';
import { readSteadily } from './read/read-sources.js';
import { resolve } from './resolve/resolve.js';

/** Reads, resolves and decides. @throws OptionError */
export async function assessWith(settings: Settings): Promise<Assessment> {
  const assessment = assess(await readSteadily(settings, resolve));
  const unmatched = assessment.partial
    ? undefined
    : assessment.unmatched.find((term) => !brokenPlanFor(assessment.facts, term));
  if (unmatched !== undefined) throw noMatchError(assessment, unmatched);
  return assessment;
}

/**
 * The pass of `sense`, for the views that need no envelope: `next`, `explain`, `plan`, `gate` and `check`. A bundle
 * that takes only this leaves out the envelope and its validator.
 * @throws OptionError when an option or the config file is wrong.
 */
export async function assessRepository(
  options: SenseOptions = {},
  host: Host = {},
): Promise<Pick<Reading, 'assessment'>> {
  return { assessment: await assessWith(normaliseOptions(options, host)) };
}
