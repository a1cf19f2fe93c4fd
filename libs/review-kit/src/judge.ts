import type { StoredReceipt } from './store.js';
import { isFilled, isObject, matches, type JsonObject } from './values.js';
import { verdictClass, type Backend } from './vocabulary.js';

/** What one receipt is worth. Only `attesting` counts as a review, whichever way its verdict went. */
export type ReceiptClass =
  | 'not-current'
  | 'unmarked'
  | 'malformed-marker'
  | 'probe'
  | 'posture-unmarked'
  | 'malformed-posture'
  | 'unrecognized-verdict'
  | 'ungrounded'
  | 'delivery-unmarked'
  | 'malformed-delivery'
  | 'attesting';

/** Where a backend stands with the present uncommitted changes. */
export type BackendState =
  'current' | 'ungrounded' | 'unrecognized-verdict' | 'rejected' | 'probe' | 'stale' | 'missing';

export const DELIVERY = /^[a-z][a-z0-9-]{0,31}$/;

function isPosture(posture: unknown): boolean {
  if (!isObject(posture)) return false;
  const { model, effort, tier } = posture;
  return isFilled(model) && (effort === undefined || isFilled(effort)) && ((tier ?? null) === null || isFilled(tier));
}

/** Classes a receipt, as parsed from its line, against the fingerprint of the present uncommitted changes. */
export function classifyReceipt(receipt: object, fingerprint: string | null): ReceiptClass {
  const fields: JsonObject = { ...receipt };
  const { fresh, artifact, probe, posture, verdict, grounded, backend, delivery } = fields;
  if (fresh !== true || artifact !== 'code') return 'not-current';
  if (fingerprint === null || fields['fingerprint'] !== fingerprint) return 'not-current';
  if (probe === undefined) return 'unmarked';
  if (typeof probe !== 'boolean') return 'malformed-marker';
  if (probe) return 'probe';
  if (posture === undefined) return 'posture-unmarked';
  if (!isPosture(posture)) return 'malformed-posture';
  if (verdictClass(verdict) === null) return 'unrecognized-verdict';
  if (grounded !== true) return 'ungrounded';
  if (backend !== 'agy') return 'attesting';
  if (delivery === undefined) return 'delivery-unmarked';
  return matches(delivery, DELIVERY) ? 'attesting' : 'malformed-delivery';
}

const DECIDING: Partial<Record<ReceiptClass, BackendState>> = {
  attesting: 'current',
  ungrounded: 'ungrounded',
  'unrecognized-verdict': 'unrecognized-verdict',
};

export interface Standing {
  backend: Backend;
  state: BackendState;
  /** The last receipt that is fit to decide. Time stamps play no part. */
  deciding: StoredReceipt | null;
  /** For `rejected`, the fault of the last receipt that has one. */
  fault: ReceiptClass | null;
}

export function judgeBackend(backend: Backend, store: readonly StoredReceipt[], fingerprint: string | null): Standing {
  const own = store
    .filter(({ fields }) => fields.backend === backend)
    .map((receipt) => ({ receipt, class: classifyReceipt(receipt.fields, fingerprint) }));
  const deciding = own.findLast((entry) => entry.class in DECIDING);
  const state = deciding && DECIDING[deciding.class];
  if (deciding && state) return { backend, state, deciding: deciding.receipt, fault: null };

  const fault = own.findLast((entry) => entry.class !== 'not-current' && entry.class !== 'probe')?.class ?? null;
  const undecided = { backend, deciding: null, fault };
  if (fault !== null) return { ...undecided, state: 'rejected' };
  if (own.some((entry) => entry.class === 'probe')) return { ...undecided, state: 'probe' };
  return { ...undecided, state: own.length > 0 ? 'stale' : 'missing' };
}
