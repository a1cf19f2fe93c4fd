// The schemas in generated/ are made from these types, and their comments are what `nx run … --help` prints.
import type { SenseOptions } from '@workflow-status/sensor';
import type { CheckOptions } from '@workflow-status/sensor/check';
import type { GateGoal } from '@workflow-status/sensor/gate';

/** The names of the targets that the plugin infers. */
export interface PluginOptions {
  /**
   * The name of the target that prints the report. Defaults to `workflow-status`.
   * @minLength 1
   */
  statusTargetName?: string;
  /**
   * The name of the target that checks the documents. Defaults to `workflow-check`.
   * @minLength 1
   */
  checkTargetName?: string;
  /**
   * The name of the root project's target that answers for all plans. Defaults to `workflow-next`.
   * @minLength 1
   */
  nextTargetName?: string;
}

/** Nx reads `--busy=07` as the number 7, which names the same unit. */
type Names = string | number | (string | number)[];

/** What every executor takes. A relative path starts at the workspace root. */
export interface SourceOptions extends Omit<
  SenseOptions,
  'root' | 'plans' | 'lastEnvelope' | 'compact' | 'failOn' | 'busy' | 'trustAuthor' | 'only' | 'skip'
> {
  /** The folder that holds the plan. Defaults to the nearest one with a plan, from the project upwards. */
  root?: string;
  /** Read the plans in these folders or globs as one, as a list or with commas. */
  plans?: string | string[];
  /** Units, branches or issues (`#51`) that an agent is working on now, as a list or with commas. */
  busy?: Names;
  /** Logins whose comments count as those of someone with write access, as a list or with commas. */
  trustAuthor?: Names;
  /** Offer only these: units, or selectors such as `label:api` and `milestone:v2`, as a list or with commas. */
  only?: Names;
  /** Offer none of these units or selectors. */
  skip?: Names;
}

/** Prints what can start, what is blocked, whether the last turn crashed, and the one next command. */
export interface StatusExecutorOptions extends SourceOptions, Pick<SenseOptions, 'lastEnvelope' | 'compact'> {
  /** Print the envelope alone. Nx adds lines of its own, so a program should read `outputFile`. */
  jsonOnly?: boolean;
  /** Print the report alone. */
  summary?: boolean;
  /** States in which the task fails, as a list or with commas: `BLOCKED,NEEDS_INPUT`. */
  failOn?: string | string[];
  /**
   * Write the envelope to this file, atomically, even when `failOn` fails the task.
   * @minLength 1
   */
  outputFile?: string;
  /** Answer again whenever the answer differs, until interrupted or until `failOn` fails the task. */
  watch?: boolean;
  /**
   * Seconds between two reads of the forge under `watch`. Defaults to 60.
   * @TJS-type number
   */
  forgeInterval?: number;
}

/** Succeeds only when a unit is startable, merge-ready, merged, or merged and in the checked-out commit. */
export interface GateExecutorOptions extends SourceOptions {
  /** The unit's number, id or slug. Or several, with commas, and selectors such as `project:web`: all must pass. */
  unit: string | number;
  /** How far the unit must have come. Defaults to `startable`. A deploy needs `in-head`. */
  until?: GateGoal;
  /** Print the result as JSON. */
  json?: boolean;
}

/** Prints what can run now and side by side, over all the plans of the workspace. */
export interface NextExecutorOptions extends SourceOptions {
  /** Answer for this unit alone: its id, number, slug or branch. */
  unit?: string | number;
  /** Answer for the unit of this checkout alone. */
  here?: boolean;
  /** How many items of work to list, or `all`. Defaults to 5. */
  count?: string | number;
  /** Print the answer as JSON. Nx adds lines of its own, so a program should read `outputFile`. */
  json?: boolean;
  /**
   * Write the answer to this file as JSON, atomically.
   * @minLength 1
   */
  outputFile?: string;
}

/** Prints each problem in the documents, with its file, line and fix. Fails on an error. */
export interface CheckExecutorOptions extends SourceOptions, CheckOptions {
  /** The same as `format: json`. */
  json?: boolean;
}
