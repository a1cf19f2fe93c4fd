import type { Envelope } from '@workflow-status/envelope-schema';
import type { Assessment } from './assessment.js';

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
