// The types that the tools' JSON Schemas are generated from. A doc comment here becomes a description for the model.
import type { Diagnostic } from '@workflow-status/envelope-schema';
import type { Explanation } from '@workflow-status/sensor/explain';
import type { Plan } from '@workflow-status/sensor/plan';

export type ExplainOutput = Explanation;

export type PlanOutput = Plan;

export interface Paged {
  /** To read more of a list that an earlier result's `omitted` names: that list. */
  list?: string;
  /**
   * With `list`: the index of the first item to give.
   * @minimum 0
   */
  from?: number;
}

export interface Teamed {
  /** Units, branches or issues (`#51`) that other agents are working on now. Locked worktrees need not be named. */
  busy?: (string | number)[];
}

// No tool takes a path or an address: only whoever starts the server chooses what is read, and where a token goes.
export interface Inputs {
  next: {
    /** Answer for this unit alone: its number, id, slug or branch. */
    unit?: string | number;
    /** Answer for the unit of the server's own checkout alone. */
    here?: boolean;
    /** How many items of work to list, or `all`. Without it there are 5. */
    count?: number | 'all';
  } & Teamed &
    Paged;
  status: {
    /**
     * Leave out units that the forge proves merged, and long finding routes.
     * @default true
     */
    compact?: boolean;
  } & Teamed &
    Paged;
  explain: {
    /** The unit's number, id, slug or branch, such as `07` or `07-csv-export`. Defaults to that of the server's checkout. */
    unit?: string | number;
  } & Teamed &
    Paged;
  plan: Teamed & Paged;
  check: {
    /**
     * A warning fails the check too.
     * @default false
     */
    strict?: boolean;
  } & Paged;
}

/** The problems in the documents. */
export interface CheckOutput {
  /** False when there is an error, or with `strict` a warning. */
  passed: boolean;
  diagnostics: Diagnostic[];
}

/** Present when the result was too long to give whole: the lists that were cut. Call again with `list` and `from` for more. */
export type Omitted = {
  list: string;
  /** The index of the first item that is given. */
  from: number;
  shown: number;
  total: number;
}[];
