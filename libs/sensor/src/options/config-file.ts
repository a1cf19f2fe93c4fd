import type { Dialect, UnitStatus, Verb } from '@workflow-status/envelope-schema';
import type { ColumnNames, RelationMeaning } from '@workflow-status/roadmap-parser';

export const CONFIG_FILE = '.workflow-status.json';

/** `.workflow-status.json`, at the root. A flag wins over it. */
export interface ConfigFile {
  $schema?: string;
  /**
   * Read the plans in these folders as one. Globs such as `libs/*` work, and `.` is the root.
   * @minItems 1
   */
  plans?: string[];
  /** Which kind of plan to read. `auto`, the default, detects it. */
  dialect?: 'auto' | Dialect;
  /** Whether a missing repository-state ledger blocks. By default it does in staged and not in lane. */
  repositoryState?: 'required' | 'optional';
  /**
   * The branch that units merge into.
   * @minLength 1
   */
  defaultBranch?: string;
  /**
   * Where the roadmap is, inside the root.
   * @minLength 1
   */
  roadmap?: string;
  /**
   * The label that puts an issue in the plan, where the forge's issues are the plan. Defaults to `ready-for-agent`.
   * @pattern \S
   */
  readyLabel?: string;
  /**
   * Where a unit's SPEC.md and TASKS.md are, such as `plans/{id}`. It may hold `{id}`, `{key}` and `{slug}`.
   * @minLength 1
   */
  unitFolder?: string;
  /** The headers of the roadmap's columns, where they are not the usual ones. */
  columns?: ColumnNames;
  /** Headings of a plain roadmap to leave out, with all that is under them. */
  skipSections?: string[];
  /** What a column, a key or the words of a note mean when they name another unit. */
  relations?: { [words: string]: RelationMeaning };
  /** Other names under which your agents are assigned work, or commit. `*` means everyone. */
  agents?: string[];
  /** Offer only these: units, or selectors such as `label:api` and `milestone:v2`. */
  only?: string[];
  /** Offer none of these units or selectors. */
  skip?: string[];
  /** Start a unit on the branches of its dependencies once they are built, without waiting for their merges. */
  stack?: boolean;
  /** What other words in the status column mean. */
  statuses?: { [word: string]: UnitStatus | 'parked' | 'retired' };
  /** Other names for a unit's branch, such as `agent/{key}-*`. They may hold `{id}`, `{key}`, `{slug}` and `*`. */
  branches?: string[];
  /** How to spell a verb. A command may hold `{id}`, `{key}`, `{slug}`, `{phase}`, `{branch}`, `{pr}` and `{issue}`. */
  commands?: { [verb in Verb]?: string };
  /** Globs of paths whose changes are neither dirt nor work. */
  ignore?: string[];
  /**
   * A begun unit that last changed this many days before the default branch's tip is dormant. Defaults to 30.
   * @minimum 1
   */
  dormantAfterDays?: number;
}
