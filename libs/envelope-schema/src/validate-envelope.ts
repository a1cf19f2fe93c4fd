import { validate, type SchemaError } from '../generated/envelope.validate.js';
import type { Envelope } from './envelope.js';
import { brokenInvariants } from './invariants.js';

export type Validation = { ok: true; envelope: Envelope } | { ok: false; errors: string[] };

function describe({ instancePath, message, params }: SchemaError): string {
  const subject = params['additionalProperty'] ?? params['allowedValues'];
  return `${instancePath || '/'} ${message}${subject === undefined ? '' : `: ${JSON.stringify(subject)}`}`;
}

/** Checks a value against the JSON Schema, then against the rules between fields. Errors name their path. */
export function validateEnvelope(value: unknown): Validation {
  if (!validate(value)) return { ok: false, errors: (validate.errors ?? []).map(describe) };
  const envelope = value as Envelope;
  const errors = brokenInvariants(envelope);
  return errors.length === 0 ? { ok: true, envelope } : { ok: false, errors };
}
