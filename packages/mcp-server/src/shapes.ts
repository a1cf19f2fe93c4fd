// The types that the tools' JSON Schemas are generated from. A doc comment here becomes a description for the model.
import type { Diagnostic } from '@workflow-status/envelope-schema';
import type * as explain from '@workflow-status/sensor/explain';
import type * as plan from '@workflow-status/sensor/plan';

// A `TJS-type` tag takes null out of a field's schema, so the three nullable fields that have one are declared again.
interface FactSource extends explain.FactSource {
  /** From 1. @minimum 1 */
  line: number | null;
  /** The pull request's number. @minimum 1 */
  pr: number | null;
}

interface Fact extends explain.Fact {
  source: FactSource;
}

interface ChainLink extends explain.ChainLink {
  facts: Fact[];
}

export interface ExplainOutput extends explain.Explanation {
  chain: ChainLink[];
}

interface StartableUnit extends plan.StartableUnit {
  /** How many units wait for it, directly or through others. Null when there are too many to count. @minimum 0 */
  unblocks: number | null;
}

export interface PlanOutput extends plan.Plan {
  startable: StartableUnit[];
}

// No tool takes a path or an address: only whoever starts the server chooses what is read, and where a token goes.
export interface Inputs {
  status: {
    /**
     * Leave out units that the forge proves merged, and long finding routes.
     * @default true
     */
    compact?: boolean;
  };
  explain: {
    /** The unit's number, id, slug or branch, such as `07` or `07-csv-export`. */
    unit: string | number;
  };
  plan: object;
  check: {
    /**
     * A warning fails the check too.
     * @default false
     */
    strict?: boolean;
  };
}

/** The problems in the documents. */
export interface CheckOutput {
  /** False when there is an error, or with `strict` a warning. */
  passed: boolean;
  diagnostics: Diagnostic[];
}
