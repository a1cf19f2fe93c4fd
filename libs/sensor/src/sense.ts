import { validateEnvelope, type Envelope } from '@workflow-status/envelope-schema';
import type { Assessment } from './assessment.js';
import { collect } from './collect/collect.js';
import { decide } from './decide/decide.js';
import type { Host, SenseOptions } from './options.js';
import { toEnvelope } from './present/envelope.js';
import { normaliseOptions } from './settings.js';

/** The result of one pass. Hand it to `render` or to any of the views. */
export interface Reading {
  envelope: Envelope;
  /** Whether the state is one of `failOn`. */
  failed: boolean;
  /** Ways in which the envelope breaks its own schema. Any is a fault of ours, to be shown beside the answer. */
  selfCheck: string[];
  /** What the views are drawn from. Its shape is not part of the API. */
  assessment: Assessment;
}

/**
 * Reads git, the forge and the documents once, and writes nothing. A source that cannot be read becomes a blocker in
 * the envelope.
 * @throws OptionError when an option or the config file is wrong.
 */
export async function sense(options: SenseOptions = {}, host: Host = {}): Promise<Reading> {
  const settings = normaliseOptions(options, host);
  const assessment = decide(await collect(settings));
  const envelope = toEnvelope(assessment, settings.compact);
  const validation = validateEnvelope(envelope);
  return {
    envelope,
    failed: settings.failOn.includes(envelope.state),
    selfCheck: validation.ok ? [] : validation.errors,
    assessment,
  };
}
