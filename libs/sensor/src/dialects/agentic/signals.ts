import type { Verb } from '@workflow-status/envelope-schema';
import type { UnitState } from '../../model/unit-facts.js';
import type { AuditSignals } from './audit-markers.js';
import type { Variant } from './commands.js';
import type { FindingSignals } from './open-findings.js';
import type { ReviewSignals } from './review-signals.js';
import type { Own, UnitDocuments } from './unit.js';

/** All that the skill pack's rules look at for one unit. */
export interface Signals extends Omit<Own, 'documents'> {
  variant: Variant;
  state: UnitState<Own>;
  /** Null for a merged unit, and for one whose files are not its own to read. */
  documents: UnitDocuments | null;
  gated: boolean;
  audit: AuditSignals;
  review: ReviewSignals;
  findings: FindingSignals;
  /** The unit's command for some work. */
  commandFor(verb: Verb): string | null;
}
