// The types that the tools' JSON Schemas are generated from. A doc comment here becomes a description for the model.
import type { GateGoal } from '@workflow-status/sensor/gate';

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

export interface Stacked {
  /** Let a unit start on the branches of its dependencies once they are built, before they merge. */
  stack?: boolean;
}

export interface Selected {
  /** Offer only these: units, or selectors such as `label:api` and `milestone:v2`. */
  only?: (string | number)[];
  /** Offer none of these units or selectors. */
  skip?: (string | number)[];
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
  } & Selected &
    Stacked &
    Teamed &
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
  } & Stacked &
    Teamed &
    Paged;
  plan: Teamed & Paged;
  gate: {
    /** A unit, or several units and selectors with commas between them, such as `07,milestone:v2`. */
    unit: string | number;
    /**
     * `in-head` is merged, and held by the checked-out commit.
     * @default "startable"
     */
    until?: GateGoal;
  } & Teamed;
  check: {
    /**
     * A warning fails the check too.
     * @default false
     */
    strict?: boolean;
  } & Paged;
}

/** Present when the result was too long to give whole: the lists that were cut. Call again with `list` and `from` for more. */
export type Omitted = {
  list: string;
  /** The index of the first item that is given. */
  from: number;
  shown: number;
  total: number;
}[];
