// The types that the tools' JSON Schemas are generated from. A doc comment here becomes a description for the model.
import type { Diagnostic } from '@workflow-status/envelope-schema';
import type { Explanation } from '@workflow-status/sensor/explain';
import type { Plan } from '@workflow-status/sensor/plan';

export type ExplainOutput = Explanation;

export type PlanOutput = Plan;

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
