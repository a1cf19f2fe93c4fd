import { validateEnvelope } from '@workflow-status/envelope-schema';
import { assessWith } from './assess-repository.js';
import type { Reading } from './model/reading.js';
import type { Host, SenseOptions } from './options/options.js';
import { normaliseOptions } from './options/settings.js';
import { toEnvelope } from './present/envelope/envelope.js';
import { once } from './util/collections.js';

/**
 * Reads git, the forge and the documents once, and writes nothing. A source that cannot be read becomes a blocker in
 * the envelope, which is only built when it is first asked for.
 * @throws OptionError when an option or the config file is wrong.
 */
export async function sense(options: SenseOptions = {}, host: Host = {}): Promise<Reading> {
  const settings = normaliseOptions(options, host);
  const assessment = await assessWith(settings);
  const envelope = once(() => toEnvelope(assessment, settings.compact));
  const selfCheck = once(() => {
    const validation = validateEnvelope(envelope());
    return validation.ok ? [] : validation.errors;
  });
  return {
    get envelope() {
      return envelope();
    },
    failed: settings.failOn.includes(assessment.state),
    get selfCheck() {
      return selfCheck();
    },
    assessment,
  };
}
