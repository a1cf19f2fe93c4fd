import type { Dialect, State } from '@workflow-status/envelope-schema';
import type { readForge } from '@workflow-status/forge-client';
import type { Project } from '../model/projects.js';

/** What a user may choose. Each is a flag of the CLI and an option of the Nx executors. */
export interface SenseOptions {
  /** The folder that holds the plan. Defaults to the top of the enclosing work tree. */
  root?: string;
  /** Read the plans in these folders as one. Globs such as `libs/*` work, and `.` is the root. */
  plans?: string[];
  /** Which kind of plan to read. `auto`, the default, detects it. */
  dialect?: 'auto' | Dialect;
  /** Whether a missing repository-state ledger blocks. By default it does in staged and not in lane. */
  repositoryState?: 'required' | 'optional';
  /** The branch that units merge into. Defaults to what `origin/HEAD` names, then `main`, then `master`. */
  defaultBranch?: string;
  /** Read no forge. */
  offline?: boolean;
  /** Read the forge from this snapshot file. */
  forgeFile?: string;
  /** The kind of forge, when the remote does not tell. */
  forge?: 'github' | 'gitea';
  /** The forge's API address. */
  forgeUrl?: string;
  /** `OWNER/NAME`. Defaults to the repository of the `upstream` remote, then of `origin`. */
  forgeRepo?: string;
  /**
   * Seconds for all forge reads together. Defaults to 10.
   * @TJS-type number
   */
  forgeTimeout?: number;
  /** Logins whose comments count as those of someone with write access, such as `my-app[bot]`. */
  trustAuthor?: string[];
  /** Units, branches or issues (`#51`) that an agent is working on now. */
  busy?: string[];
  /** Offer only these: units, or selectors such as `label:api` and `milestone:v2`. */
  only?: string[];
  /** Offer none of these units or selectors. */
  skip?: string[];
  /** Start a unit on the branches of its dependencies once they are built, without waiting for their merges. */
  stack?: boolean;
  /** How to read git. Defaults to `auto`. */
  gitBackend?: 'auto' | 'nodegit' | 'binary';
  /** The envelope of the previous run, as JSON or a path. It is compared, and never changes a decision. */
  lastEnvelope?: string;
  /** Leave out units that the forge proves merged, and long finding routes. */
  compact?: boolean;
  /** States that count as a failure. */
  failOn?: State[];
}

/** What a front end knows of the process that it runs in. */
export interface Host {
  /** Relative paths start here. Defaults to `process.cwd()`. */
  cwd?: string;
  /** Defaults to `process.env`. */
  env?: NodeJS.ProcessEnv;
  /** The process senses many times, or has already paid for a slow start, so `auto` may take nodegit. */
  longLived?: boolean;
  /** Files that this run writes. They never make the tree dirty. */
  ownFiles?: string[];
  /** The projects of a monorepo. With them, work names what to test, and `project:` follows their dependencies. */
  projects?: readonly Project[];
  /** Read every plan that is found, even when the root has one. The `plans` of a flag or of the config still win. */
  everyPlan?: boolean;
  /** Stands in for the forge read, for a caller that caches it. */
  readForge?: typeof readForge;
}

/** An option or the config file is wrong. The message names the cause and the remedy. */
export class OptionError extends Error {
  override readonly name = 'OptionError';
}
